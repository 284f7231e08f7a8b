/** Playing with no keys: prompts as buttons, a buzzer at each end, and a field for names. */

import { byId, setText } from "./dom.js";
import { Prompts } from "./prompts.js";
import { appeared } from "./taps.js";

/** @typedef {import("./prompts.js").Prompt} Prompt */

export class TouchControls {
  #field = byId("name", HTMLInputElement);
  #near;
  #far;
  #extras;
  #picture;
  /** The seats whose buzzers were last at the far end. @type {(number | null)[]} */
  #farSeats = [];
  #place = "";

  /**
   * @param {(message: object) => void} send
   * @param {HTMLElement} picture
   */
  constructor(send, picture) {
    const act = (/** @type {Prompt} */ { seat, name, value }) => {
      this.#field.value = "";
      send({ type: "act", seat, name, value });
    };
    this.#near = new Prompts(byId("near"), act);
    this.#far = new Prompts(byId("far"), act);
    this.#extras = new Prompts(byId("extras"), act);
    this.#picture = picture;

    // A phone's keyboard may rewrite any part of the field, so all of it is sent each time.
    this.#field.addEventListener("input", () =>
      send({ type: "act", seat: null, name: "text", value: this.#field.value }),
    );
    byId("naming").addEventListener("submit", (event) => {
      event.preventDefault();
      byId("naming").querySelectorAll("button").forEach(appeared); // it stays, for the next player
      for (const down of [true, false]) send({ type: "key", key: "return", place: "other", down });
      this.#field.value = "";
      if (!document.body.matches(".touch")) picture.focus();
    });
  }

  /** @param {import("./prompts.js").Panel & {extras: Prompt[]}} panel */
  show({ screen, prompts, extras, question, undrawn, notes, wantsText }) {
    const buzzers = prompts.filter(({ kind }) => kind === "buzzer");
    if (buzzers.length) this.#farSeats = buzzers.slice(1).map(({ seat }) => seat);
    const answers = prompts.filter(({ kind, seat }) => kind === "answer" && this.#farSeats.includes(seat));
    const far = [...buzzers.slice(1), ...answers];
    this.#lay(answers.length ? "answers" : far.length ? "buzzer" : "");
    // Between two ends, the slower buzz may land on the picture, whose answers could be tapped.
    const answering = this.#farSeats.length > 0 && prompts.some(({ kind }) => kind === "answer");
    byId("play").classList.toggle("answering", answering);
    this.#far.show(far, screen);
    this.#near.show(prompts.filter((prompt) => !far.includes(prompt)), screen);
    this.#extras.show(extras, screen);
    setText(byId("notes"), (undrawn ? "" : question) || [...new Set(notes)].join(". "));
    if (wantsText && byId("naming").hidden) byId("naming").querySelectorAll("button").forEach(appeared);
    if (!wantsText && byId("naming").contains(document.activeElement)) this.#picture.focus();
    byId("naming").hidden = !wantsText;
    if (!wantsText) this.#field.value = "";
    const place = JSON.stringify(this.#picture.getBoundingClientRect());
    if (place !== this.#place) appeared(this.#picture);
    this.#place = place;
  }

  clear() {
    for (const prompts of [this.#near, this.#far, this.#extras]) prompts.show([]);
    setText(byId("notes"), "");
    byId("naming").hidden = true;
    this.#farSeats = [];
    this.#lay("");
  }

  /** @param {"" | "buzzer" | "answers"} far what the far end holds */
  #lay(far) {
    this.#far.holder.hidden = !far;
    byId("play").dataset.far = far;
  }
}
