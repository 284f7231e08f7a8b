/** Prompts as large buttons. A button that stays on offer stays the same element. */

import { make, setText } from "./dom.js";
import { appeared } from "./taps.js";

/**
 * @typedef {object} Prompt
 * @property {string} name
 * @property {number | string} value
 * @property {string} label
 * @property {number | null} seat
 * @property {"button" | "buzzer" | "answer" | "number" | "die" | "box"} kind
 * @property {string} detail
 * @property {boolean} chosen
 * @property {boolean} enabled
 *
 * @typedef {object} Panel
 * @property {string} screen
 * @property {string} message
 * @property {string} question
 * @property {string[]} answers
 * @property {string} explanation
 * @property {boolean} undrawn
 * @property {Prompt[]} prompts
 * @property {string[]} notes
 * @property {number[]} waitingFor
 * @property {boolean} racing
 * @property {boolean} wantsText
 */

const KINDS = ["buzzer", "answer", "number", "die", "button", "box"];
const LONG_ANSWER = 24; // characters, past which answers are set in the narrow type

export class Prompts {
  #groups = new Map(KINDS.map((kind) => [kind, make("div", { className: `${kind}-group` })]));
  /** @type {Map<string, {prompt: Prompt, button: HTMLButtonElement}>} */
  #shown = new Map();
  /** Where each button last stood. @type {WeakMap<HTMLElement, DOMRect>} */
  #places = new WeakMap();
  /** @type {HTMLElement | undefined} */
  #pressed;
  #screen = "";
  #act;

  /**
   * @param {HTMLElement} holder
   * @param {(prompt: Prompt, time: number) => void} act `time` is of the press, by `performance.now()`
   */
  constructor(holder, act) {
    this.holder = holder;
    this.#act = act;
    holder.classList.add("prompts");
    holder.append(...this.#groups.values());
  }

  /**
   * @param {Prompt[]} prompts
   * @param {string} [screen] the panel's. A double tap does not carry over from one to the next
   */
  show(prompts, screen = "") {
    if (screen !== this.#screen && this.#pressed) {
      appeared(this.#pressed);
      this.#pressed = undefined;
    }
    this.#screen = screen;
    const hadFocus = this.holder.contains(document.activeElement);
    const wanted = new Map(prompts.map((prompt) => [keyOf(prompt), prompt]));
    for (const [key, { button }] of this.#shown) {
      if (!wanted.has(key) && this.#shown.delete(key)) button.remove();
    }
    for (const [kind, group] of this.#groups) {
      [...wanted].filter(([, prompt]) => prompt.kind === kind).forEach(([key, prompt], place) => {
        const button = this.#shown.get(key)?.button ?? this.#button(key, prompt);
        this.#shown.set(key, { prompt, button });
        dress(button, prompt);
        if (group.children[place] !== button) group.insertBefore(button, group.children[place]);
      });
    }
    const long = prompts.some(({ kind, label }) => kind === "answer" && label.length > LONG_ANSWER);
    this.holder.classList.toggle("long-answers", long);
    queueMicrotask(() => this.#notePlaces()); // once the page has made its other changes
    if (hadFocus && !this.holder.contains(document.activeElement)) {
      // On the holder and not a button, so that a key meant for the last prompt works no new one.
      this.holder.tabIndex = -1;
      this.holder.focus({ preventScroll: true });
    }
  }

  /** A button that has moved off its old place is as new as one that has just come. */
  #notePlaces() {
    for (const { button } of this.#shown.values()) {
      const old = this.#places.get(button);
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = button;
      const [x, y] = [offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2];
      if (!old || x < old.left || x > old.right || y < old.top || y > old.bottom) appeared(button);
      this.#places.set(button, new DOMRect(offsetLeft, offsetTop, offsetWidth, offsetHeight));
    }
  }

  /**
   * @param {string} key
   * @param {Prompt} prompt
   */
  #button(key, { kind }) {
    const button = make("button", { type: "button", className: `${kind}-prompt` });
    const detail = make("span", { className: "detail" });
    if (kind === "answer" || kind === "buzzer") detail.ariaHidden = "true";
    button.append(make("span", { className: "label", dir: "auto" }), " ", detail);
    const press = (/** @type {Event} */ event) => {
      const prompt = this.#shown.get(key)?.prompt;
      if (!prompt?.enabled) return;
      this.#pressed = kind === "button" ? button : undefined;
      this.#act(prompt, event.timeStamp);
    };
    if (kind === "buzzer") {
      button.addEventListener("pointerdown", press);
      // Or a finger that rests on it would click on whatever has taken its place.
      button.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    }
    // A click with no count is from a keyboard or a screen reader.
    button.addEventListener("click", (event) => (kind === "buzzer" && event.detail) || press(event));
    return button;
  }
}

/** @param {Prompt} prompt */
function keyOf({ seat, kind, name, value }) {
  return JSON.stringify([seat, kind, name, value]);
}

/**
 * @param {HTMLButtonElement} button
 * @param {Prompt} prompt
 */
function dress(button, { kind, label, detail, chosen, enabled }) {
  if (button.children[0].textContent !== label) appeared(button);
  setText(button.children[0], label);
  setText(button.children[1], detail);
  button.dataset.detail = detail;
  button.ariaDisabled = enabled ? null : "true"; // `disabled` would drop the focus
  button.ariaPressed = chosen || kind === "number" || kind === "die" ? String(chosen) : null;
}
