/** Playing with no keys: prompts as buttons, a buzzer at each end, and a field for names. */

import { byId, setText } from "./dom.js";
import { Prompts } from "./prompts.js";

export class TouchControls {
  #field = byId("name", HTMLInputElement);
  #typed = "";
  #asking = "";
  #near;
  #far;

  /** @param {(message: object) => void} send */
  constructor(send) {
    const act = (/** @type {import("./prompts.js").Prompt} */ { seat, name, value }) =>
      send({ type: "act", seat, name, value });
    this.#near = new Prompts(byId("near"), act);
    this.#far = new Prompts(byId("far"), act);

    const press = (/** @type {string} */ key) => {
      for (const down of [true, false]) send({ type: "key", key, place: "other", down });
    };
    // A phone's keyboard may rewrite any part of the field, so all of it is typed afresh.
    this.#field.addEventListener("input", () => {
      [...this.#typed].forEach(() => press("backspace"));
      this.#typed = this.#field.value.normalize().replace(/\s/g, " ").replace(/\p{C}/gu, "");
      [...this.#typed].forEach(press);
    });
    byId("naming").addEventListener("submit", (event) => {
      event.preventDefault();
      press("return");
      this.#typed = this.#field.value = "";
    });
  }

  /** @param {import("./prompts.js").Panel} panel */
  show({ prompts, notes, wantsText, message }) {
    const far = prompts.filter(({ kind }) => kind === "buzzer").slice(1);
    // The second end stays between questions, so that the picture does not jump.
    if (prompts.some(({ kind }) => kind === "buzzer")) this.#far.holder.hidden = !far.length;
    this.#far.show(far);
    this.#near.show(prompts.filter((prompt) => !far.includes(prompt)));
    setText(byId("notes"), [...new Set(notes)].join(". "));
    byId("naming").hidden = !wantsText;
    const asking = wantsText ? message : "";
    if (asking !== this.#asking) this.#typed = this.#field.value = "";
    this.#asking = asking;
  }

  clear() {
    this.#near.show([]);
    this.#far.holder.hidden = byId("naming").hidden = true;
  }
}
