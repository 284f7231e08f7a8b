/** The host's list of guests, and what can be done with each. */

import { byId, make, setText } from "./dom.js";
import { button, fill } from "./fill.js";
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
 * @typedef {import("./lobby.js").State} State
 * @typedef {import("./lobby.js").Send} Send
 */

const ROOMY = 8; // guests that fit with two lines each
const WITH_BUTTONS = 16; // and with one. More than that are names in columns.
const BY_NAME = new Intl.Collator([], { numeric: true });

export class Guests {
  #list = byId("guests");
  #card = byId("guest", HTMLDialogElement);
  #name = byId("guest-name", HTMLInputElement);
  #opened = 0;
  /** @type {State | undefined} */
  #state;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId("rename").addEventListener("submit", (event) => {
      event.preventDefault();
      send({ type: "rename", guest: this.#opened, name: this.#name.value });
      this.#card.close();
    });
    byId("close-guest").addEventListener("click", () => this.#card.close());
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    const { inTeams, inLobby, seated } = state;
    const throng = state.guests.length > WITH_BUTTONS;
    const guests = [...state.guests];
    if (throng) guests.sort((a, b) => (inTeams && a.team - b.team) || BY_NAME.compare(a.name, b.name));
    document.body.classList.toggle("throng", throng);
    this.#list.classList.toggle("crowd", guests.length > ROOMY && !throng);
    setText(byId("count"), countOf(state));
    byId("remove-away").hidden = guests.filter(isAway).length < 2;
    const rows = guests.map((guest) => ({
      ...guest,
      delay: guest.delay === null ? null : 0,
      seated: inLobby ? seated.includes(guest.number) : guest.playing,
    }));
    fill(this.#list, { rows, inTeams, inLobby }, () => rows.map((guest) => this.#row(guest, state, throng)));
    guests.forEach((guest, index) => {
      const status = this.#list.children[index].querySelector(".who span");
      if (status) setText(status, statusOf(guest) + (guest.playing && !rows[index].seated ? ", watches" : ""));
    });
    if (this.#card.open) this.#showCard(state);
  }

  /**
   * @param {Guest & {seated: boolean}} guest
   * @param {State} state
   * @param {boolean} throng
   */
  #row(guest, state, throng) {
    const name = button("", () => this.#open(guest), {
      className: guest.name.length > 8 ? "name long" : "name",
      title: `Rename or manage ${guest.name}`,
      dir: "auto",
    });
    // The last word is cut by itself, so that two Christophers keep their initials.
    name.append(...guest.name.split(/(?= \S+$)/).map((word) => make("b", {}, word)));
    name.ariaLabel = guest.name;
    const who = make("div", { className: "who" }, name, make("span", { className: throng ? "unseen" : "" }));
    const row = make("li", {}, who);
    row.classList.toggle("idle", !guest.seated);
    row.classList.toggle("second-team", state.inTeams && guest.team === 1);
    row.classList.toggle("away", isAway(guest));
    if (!throng) {
      const face = make("img", { src: `face${guest.face}.png`, alt: "", onerror: () => face.remove() });
      row.prepend(face);
      row.append(...this.#buttons(guest, state, "managing", state.guests.length <= ROOMY));
    }
    return row;
  }

  /**
   * @param {Guest} guest
   * @param {State} state
   * @param {string} className
   * @param {boolean} all or only those that fit on a line
   */
  #buttons(guest, { inTeams, inLobby }, className, all = true) {
    const away = all && isAway(guest);
    /** @type {[boolean, string, object][]} */
    const offers = [
      [inTeams, TEAMS[guest.team], { type: "team", team: 1 - guest.team }],
      [true, guest.playing ? "Sit out" : "Play", { type: "playing", on: !guest.playing }],
      [away && !guest.level && !inLobby, "Computer", { type: "stand-in" }],
      [away && !guest.free, "New phone", { type: "new-phone" }],
      [true, "Remove", { type: "remove" }],
    ];
    // After a removal, a double click's second half would land on the next guest.
    return offers.filter(([offered]) => offered).map(([, label, order]) =>
      button(label, ({ detail }) => (label === "Remove" && detail > 1) || this.#send({ ...order, guest: guest.number }), {
        className,
        ariaLabel: `${label}: ${guest.name}`,
      }),
    );
  }

  /** @param {Guest} guest */
  #open({ number, name }) {
    this.#opened = number;
    this.#name.value = name;
    this.#card.showModal();
    this.#name.select();
    if (this.#state) this.#showCard(this.#state);
  }

  /** @param {State} state */
  #showCard(state) {
    const guest = state.guests.find(({ number }) => number === this.#opened);
    if (!guest) return this.#card.close();
    setText(byId("guest-status"), `${guest.name}: ${statusOf(guest)}`);
    const shown = [{ ...guest, delay: isAway(guest) }, state.inTeams, state.inLobby];
    fill(byId("guest-buttons"), shown, () => this.#buttons(guest, state, "small"));
  }
}

/** @param {Guest} guest */
function isAway({ hasPhone, delay }) {
  return hasPhone && delay === null;
}

/** @param {Guest} guest */
function statusOf({ hasPhone, level, free, delay, playing }) {
  if (free) return "can join again";
  if (hasPhone && delay === null) return level ? "away, computer plays" : "away";
  if (!playing) return "sits out";
  if (!hasPhone) return level ? "computer" : "keyboard";
  return `${delay} ms`;
}

/** @param {State} state */
function countOf({ guests, inTeams }) {
  const playing = guests.filter((guest) => guest.playing);
  const teams = TEAMS.map((name, team) => `${name} ${playing.filter((guest) => guest.team === team).length}`);
  const away = guests.filter(isAway).length;
  const counts = inTeams ? teams : [String(playing.length)];
  return guests.length ? [...counts, ...(away ? [`${away} away`] : [])].join(", ") : "";
}
