/** The host's lists: games, modes and questions. */

import { byId, make } from "./dom.js";

/**
 * @typedef {object} State
 * @property {boolean} inLobby
 * @property {boolean} paused
 * @property {string} heldUp
 * @property {number[]} awaited
 * @property {string} address
 * @property {string} code
 * @property {string} qr
 * @property {string[]} advice
 * @property {boolean} otherAddresses
 * @property {import("./guests.js").Guest[]} guests
 * @property {boolean} inTeams
 * @property {Record<string, string>} games
 * @property {string} game
 * @property {Record<string, string>} modes
 * @property {string} mode
 * @property {number[]} seated
 * @property {{name: string, count: number, on: boolean}[]} topics
 * @property {boolean} ownQuestions
 * @property {string[]} remarks
 * @property {boolean} doorClosed
 * @property {string} obstacle
 * @property {string | null} unfinished
 * @property {number} uploadBytes
 *
 * @typedef {(message: object) => void} Send
 */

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
  const controls = () => /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("button, input")]);
  const place = controls().findIndex((each) => each === document.activeElement);
  holder.replaceChildren(...build(data));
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

/**
 * @param {State} state
 * @param {Send} send
 */
export function showSetUp({ games, game, modes, mode, topics, ownQuestions, remarks }, send) {
  showChoice("game", games, game, send);
  showChoice("mode", modes, mode, send);
  byId("questions").hidden = !topics.length;
  byId("own-questions").hidden = ownQuestions;
  fill(byId("remarks"), remarks, () => remarks.map((line) => make("p", { className: "words" }, line)));
  byId("remarks").hidden = !remarks.length;
  const boxes = byId("topics");
  fill(boxes, topics.map(({ name, count }) => ({ name, count })), (listed) =>
    listed.map(({ name, count }, index) => {
      const box = make("input", { type: "checkbox" });
      box.onchange = () => send({ type: "topic", index, on: box.checked });
      return make("label", {}, box, name, make("span", {}, String(count)));
    }),
  );
  const ticks = JSON.stringify(topics);
  if (boxes.dataset.ticks !== ticks) {
    boxes.querySelectorAll("input").forEach((box, index) => (box.checked = topics[index].on));
  }
  boxes.dataset.ticks = ticks;
}

/**
 * @param {"game" | "mode"} type
 * @param {Record<string, string>} labels
 * @param {string} chosen
 * @param {Send} send
 */
function showChoice(type, labels, chosen, send) {
  const holder = byId(`${type}s`);
  holder.hidden = Object.keys(labels).length < 2;
  fill(holder, [labels, chosen], () =>
    Object.entries(labels).map(([name, label]) =>
      button(label, () => send({ type, name }), { ariaPressed: String(name === chosen) }),
    ),
  );
}
