/** A question beside the picture, when it is in a script that the machine cannot draw. */

import { make } from "./dom.js";

/** @typedef {{question: string, answers: string[], right: number[], explanation: string, undrawn: boolean}} Words */

const SMALLEST = 14; // pixels; what does not fit at this size scrolls

export class Reading {
  element = make("div", { className: "reading", hidden: true, tabIndex: 0, role: "group" });
  #said = "";

  constructor() {
    this.element.ariaLabel = "The question";
    new ResizeObserver(() => this.#fit()).observe(this.element, { box: "border-box" });
  }

  /** @param {Words} words */
  show({ question, answers, right, explanation, undrawn }) {
    const said = JSON.stringify([question, answers, right, explanation, undrawn]);
    if (said === this.#said) return;
    this.#said = said;
    this.element.hidden = !undrawn;
    if (!undrawn) return this.element.replaceChildren();
    const line = (/** @type {string} */ text, className = "") => make("p", { dir: "auto", className }, text);
    const items = answers.map((answer) => make("li", {}, make("bdi", {}, answer)));
    for (const place of right) items[place].className = "right";
    const list = make("ol", {}, ...items);
    this.element.replaceChildren(line(question, "asked"), list, line(explanation, "explanation"));
    // The letters stand on the side where the question begins, even beside answers that are numbers.
    list.dir = getComputedStyle(this.element.children[0]).direction;
    this.#fit();
  }

  /** Nobody can scroll a television, so the type is as large as fits. */
  #fit() {
    const { element } = this;
    let size = Math.min(element.clientWidth, element.clientHeight) / 11;
    do element.style.fontSize = `${Math.max(size, SMALLEST)}px`;
    while (element.scrollHeight > element.clientHeight && (size *= 0.92) > SMALLEST * 0.92);
    element.scrollTop = element.querySelector(".explanation:not(:empty)") ? element.scrollHeight : 0;
  }
}
