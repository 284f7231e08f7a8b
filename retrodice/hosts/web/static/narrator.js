/** The sentences of plain mode, as a log that only a screen reader sees. */

import { make } from "./dom.js";

const KEPT = 40; // lines, for a listener to go back through

export class Narrator {
  element = make("div", { className: "unseen", role: "log", ariaLive: "polite", ariaLabel: "What has happened" });
  /** @type {Map<string, string[]>} */
  #standing = new Map();

  /**
   * Says those that are not standing from the last time.
   * @param {string[]} lines
   * @param {string} [source] each replaces only its own lines
   */
  follow(lines, source = "game") {
    const before = [...this.#standing.values()].flat();
    this.#standing.set(source, lines);
    this.say(lines.filter((line) => !before.includes(line)));
  }

  /** @param {string[]} lines */
  say(lines) {
    this.element.append(...lines.map((line) => make("p", { dir: "auto" }, line)));
    while (this.element.children.length > Math.max(KEPT, lines.length)) this.element.children[0].remove();
  }

  clear() {
    this.#standing.clear();
    this.element.replaceChildren();
  }
}
