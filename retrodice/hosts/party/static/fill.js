/** Lists that are drawn from the party's state. */

import { make } from "./dom.js";
import { appeared } from "./taps.js";

/**
 * Fill `holder` anew only if `data` has changed, and keep the focus in the same place.
 * @template T
 * @param {HTMLElement} holder
 * @param {T} data
 * @param {(data: T) => Node[]} build
 */
export function fill(holder, data, build) {
  const drawn = JSON.stringify(data);
  if (holder.dataset.drawn === drawn) return;
  holder.dataset.drawn = drawn;
  const controls = () => /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("button, input, select")]);
  const place = controls().findIndex((each) => each === document.activeElement);
  const before = controls().map((each) => each.ariaLabel ?? each.textContent);
  holder.replaceChildren(...build(data));
  controls().forEach((each, at) => (each.ariaLabel ?? each.textContent) === before[at] || appeared(each));
  controls()[place]?.focus();
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Partial<HTMLButtonElement>} [more]
 */
export function button(label, onclick, more) {
  return make("button", { type: "button", onclick, ...more }, label);
}
