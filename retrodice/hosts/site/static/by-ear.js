/** Plain mode's choices and questions as buttons, which stay out of sight until one has the focus. */

import { byId, make } from "./dom.js";
import { Prompts } from "./prompts.js";

/**
 * @typedef {{label: string, said: string, listed: boolean, acts: object[]}} Choice
 * @typedef {{choices: Choice[], topics: Record<string, string[]>, afterName: object[]}} Offer
 */

/** @type {Offer} */
const NOTHING = { choices: [], topics: {}, afterName: [] };

export class ByEar {
  #offer = NOTHING;
  #name = make("input", { ariaLabel: "Your name", dir: "auto", autocomplete: "off", hidden: true });
  /** Side choices, such as the menu, are said only once. @type {Set<string>} */
  #mentioned = new Set();
  #buttons;
  #narrator;

  /**
   * @param {(message: object) => void} send
   * @param {import("./screen.js").Screen} screen
   */
  constructor(send, { narrator, canvas }) {
    this.#narrator = narrator;
    this.#buttons = new Prompts(byId("by-ear"), ({ name, value }) => {
      if (name === "topic") narrator.say(this.#offer.topics[value]);
      else this.#offer.choices.find(({ label }) => label === value)?.acts.forEach((act) => send(act));
    });
    this.#buttons.holder.tabIndex = -1;
    this.#buttons.holder.prepend(this.#name);
    this.#buttons.holder.addEventListener("keydown", (event) => {
      if (event.target === this.#name || !/^\S$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      canvas.focus(); // a key that was announced works from here too
      canvas.dispatchEvent(new KeyboardEvent("keydown", event));
    });
    this.#name.addEventListener("keydown", ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing) return;
      const text = { type: "act", seat: null, name: "text", value: this.#name.value };
      for (const act of [text, ...this.#offer.afterName]) send(act);
      this.#name.value = "";
    });
  }

  /** @param {Offer} offer */
  show(offer) {
    this.#offer = offer;
    // The touch controls have the same choices.
    const { choices, afterName } = document.body.classList.contains("touch") ? NOTHING : offer;
    const { holder } = this.#buttons;
    const hadFocus = holder.contains(document.activeElement);
    const news = choices.filter(({ said, listed }) => listed || !this.#mentioned.has(said));
    for (const { said, listed } of news) if (!listed) this.#mentioned.add(said);
    this.#narrator.follow(news.map(({ said }) => said), "choices");
    this.#buttons.show([
      ...choices.map(({ label }) => button("choice", label, label)),
      ...Object.keys(offer.topics).map((topic) => button("topic", topic, `Say the ${topic}`)),
    ]);
    if (this.#name.hidden === !afterName.length) return;
    this.#name.hidden = !afterName.length;
    if (hadFocus) (this.#name.hidden ? holder : this.#name).focus();
  }

  clear() {
    this.show(NOTHING);
    this.#narrator.clear();
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} label
 * @returns {import("./prompts.js").Prompt}
 */
function button(name, value, label) {
  return { name, value, label, seat: null, kind: "button", detail: "", chosen: false, enabled: true };
}
