/** Playing with no keys: prompts as buttons, a buzzer at each end, and a field for names. */

import { byId, setText } from "./dom.js";
import { Prompts } from "./prompts.js";

/** @typedef {import("./prompts.js").Prompt} Prompt */

export class TouchControls {
  #field = byId("name", HTMLInputElement);
  #near;
  #far;
  #extras;

  /** @param {(message: object) => void} send */
  constructor(send) {
    const act = (/** @type {Prompt} */ { seat, name, value }) => {
      this.#field.value = "";
      send({ type: "act", seat, name, value });
    };
    this.#near = new Prompts(byId("near"), act);
    this.#far = new Prompts(byId("far"), act);
    this.#extras = new Prompts(byId("extras"), act);

    const press = (/** @type {string} */ key) => {
      for (const down of [true, false]) send({ type: "key", key, place: "other", down });
    };
    // A phone's keyboard may rewrite any part of the field, so all of it is typed afresh.
    this.#field.addEventListener("input", () => {
      const name = this.#field.value.normalize().replace(/\s/g, " ").replace(/\p{C}/gu, "");
      [...Array(this.#field.maxLength).fill("backspace"), ...name.trim()].forEach(press);
    });
    byId("naming").addEventListener("submit", (event) => {
      event.preventDefault();
      press("return");
      this.#field.value = "";
    });
  }

  /** @param {import("./prompts.js").Panel & {extras: Prompt[]}} panel */
  show({ prompts, extras, question, notes, wantsText }) {
    const far = prompts.filter(({ kind }) => kind === "buzzer").slice(1);
    this.#far.holder.hidden = !far.length;
    this.#far.show(far);
    this.#near.show(prompts.filter((prompt) => !far.includes(prompt)));
    this.#extras.show(extras);
    setText(byId("notes"), question || [...new Set(notes)].join(". "));
    byId("naming").hidden = !wantsText;
    if (!wantsText) this.#field.value = "";
  }

  clear() {
    for (const prompts of [this.#near, this.#extras]) prompts.show([]);
    setText(byId("notes"), "");
    this.#far.holder.hidden = byId("naming").hidden = true;
  }
}
