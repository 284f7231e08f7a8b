/** The host's lists: games, modes, questions and guests. */

import { byId, make, setText } from "./dom.js";
import { TEAMS } from "./link.js";

/**
 * @typedef {object} Guest
 * @property {number} number
 * @property {string} name
 * @property {number} face
 * @property {number} team
 * @property {boolean} playing
 * @property {boolean} hasPhone
 * @property {string | null} level
 * @property {boolean} free
 * @property {number | null} delay in milliseconds, one way; null while they are away
 *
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
 * @property {Guest[]} guests
 * @property {boolean} inTeams
 * @property {Record<string, string>} games
 * @property {string} game
 * @property {Record<string, string>} modes
 * @property {string} mode
 * @property {number[]} seated
 * @property {{name: string, count: number, on: boolean}[]} topics
 * @property {boolean} ownQuestions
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
export function showSetUp({ games, game, modes, mode, topics, ownQuestions }, send) {
  showChoice("game", games, game, send);
  showChoice("mode", modes, mode, send);
  byId("questions").hidden = !topics.length;
  byId("own-questions").hidden = ownQuestions;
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

/**
 * @param {State} state
 * @param {Send} send
 */
export function showGuests({ guests, inTeams, inLobby, seated }, send) {
  const rows = guests.map((guest) => ({
    ...guest,
    delay: guest.delay === null ? null : 0,
    seated: inLobby ? seated.includes(guest.number) : guest.playing,
  }));
  const list = byId("guests");
  list.classList.toggle("crowd", guests.length > 8);
  fill(list, { rows, inTeams, inLobby }, () =>
    rows.map((guest) => guestRow(guest, inTeams, inLobby, send)),
  );
  guests.forEach((guest, index) => {
    const part = guest.playing && !rows[index].seated ? ", watches" : "";
    const status = list.children[index].querySelector(".who span");
    if (status) setText(status, statusOf(guest) + part);
  });
}

/** @param {Guest} guest */
function statusOf({ hasPhone, level, free, delay }) {
  if (!hasPhone) return level ? "computer" : "keyboard";
  if (free) return "can join again";
  if (delay === null) return level ? "away, computer plays" : "away";
  return `${delay} ms`;
}

/**
 * @param {Guest & {seated: boolean}} guest
 * @param {boolean} inTeams
 * @param {boolean} inLobby
 * @param {Send} send
 */
function guestRow(guest, inTeams, inLobby, send) {
  const away = guest.hasPhone && guest.delay === null;
  /** @type {[boolean, string, object][]} */
  const offers = [
    [inTeams, TEAMS[guest.team], { type: "team", team: 1 - guest.team }],
    [true, guest.playing ? "Sit out" : "Play", { type: "playing", on: !guest.playing }],
    [away && !guest.level && !inLobby, "Computer", { type: "stand-in" }],
    [away && !guest.free, "New phone", { type: "new-phone" }],
    [true, "Remove", { type: "remove" }],
  ];
  // After a removal, a double click's second half would land on the next guest.
  const buttons = offers.filter(([offered]) => offered).map(([, label, order]) =>
    button(label, ({ detail }) => (label === "Remove" && detail > 1) || send({ ...order, guest: guest.number }), {
      className: "managing",
      ariaLabel: `${label}: ${guest.name}`,
    }),
  );
  const face = make("img", { src: `face${guest.face}.png`, alt: "", onerror: () => face.remove() });
  const status = make("span", { className: away ? "problem" : "" });
  const who = make("div", { className: "who" }, make("b", { className: guest.name.length > 8 ? "long" : "" }, guest.name), status);
  const className = guest.seated ? (inTeams && guest.team ? "second-team" : "") : "idle";
  return make("li", { className }, face, who, ...buttons);
}
