/** The host's lists: games, modes and questions. */

import { byId, make } from "./dom.js";
import { button, fill } from "./fill.js";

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
 * @property {{option: string, label: string, values: [string, string][], value: string}[]} choices
 * @property {{name: string, value: string | number, label: string}[]} prompts the host's own
 * @property {boolean} hasAnswers
 * @property {number[]} seated
 * @property {{name: string, count: number, on: boolean}[]} topics
 * @property {boolean} builtIn
 * @property {string[]} remarks
 * @property {boolean} doorClosed
 * @property {string} obstacle
 * @property {string | null} unfinished
 * @property {number} uploadBytes
 *
 * @typedef {(message: object) => void} Send
 */

/**
 * @param {State} state
 * @param {Send} send
 */
export function showSetUp({ games, game, modes, mode, choices, topics, builtIn, remarks }, send) {
  showChoice("game", games, game, send);
  showChoice("mode", modes, mode, send);
  fill(byId("choices"), choices, () =>
    choices.map(({ option, label, values, value: chosen }) => {
      const options = values.map(([value, text]) => make("option", { value, selected: value === chosen }, text));
      const menu = make("select", { ariaLabel: label }, ...options);
      menu.onchange = () => send({ type: "choice", option, value: menu.value });
      return make("label", {}, label, menu);
    }),
  );
  byId("questions").hidden = !topics.length;
  byId("built-in-questions").hidden = builtIn;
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
