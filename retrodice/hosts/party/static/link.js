/** The connection to the party. It answers pings, and comes back by itself when it is lost. */

/** @typedef {"unknown" | "elsewhere" | "full" | "over" | "lost"} Parting */

/** @type {Record<number, Parting>} */
const PARTINGS = { 4001: "unknown", 4002: "elsewhere", 4003: "full", 4004: "over" };
export const TEAMS = ["Blue", "Green"];
const SILENCE = 4000; // ms. A phone that has slept is often never told that its socket is dead.
const RETRY = 1000;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #token = "";
  #receive;
  #part;

  /**
   * @param {(message: any) => void} receive gets an ArrayBuffer, or JSON with a `type`
   * @param {(why: Parting) => void} part
   */
  constructor(receive, part) {
    this.#receive = receive;
    this.#part = part;
    const wake = () => document.hidden || this.open(this.#token);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("pagehide", () => this.#drop());
  }

  /** @param {string} token with none, the link stays closed */
  open(token) {
    this.#token = token;
    this.#drop();
    if (!token) return;
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url, ["retrodice-party-1", token]));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#receive({ type: "open" });
    socket.onmessage = ({ data }) => {
      this.#expectMore();
      const message = typeof data === "string" ? JSON.parse(data) : data;
      if (message.type === "ping") this.send({ type: "pong", id: message.id, time: performance.now() });
      else this.#receive(message);
    };
    socket.onclose = ({ code }) => this.#lose(PARTINGS[code] ?? "lost");
    this.#expectMore();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * Tell the party when a question was really on this display.
   * @param {import("./screen.js").Screen} screen
   * @param {number} number of the race
   */
  async reportShown(screen, number) {
    this.send({ type: "shown", number, time: await screen.drawn() });
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose("lost"), SILENCE);
  }

  /** @param {Parting} why */
  #lose(why) {
    this.#drop();
    if (why === "unknown") this.#token = "";
    else if (why !== "elsewhere") this.#timer = setTimeout(() => this.open(this.#token), RETRY);
    this.#part(why);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }
}

/** `localStorage`, for as long as the browser allows it. */
export const kept = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(`retrodice-party-1-${key}`) ?? "";
    } catch {
      return "";
    }
  },
  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    try {
      localStorage.setItem(`retrodice-party-1-${key}`, value);
    } catch {
      // The seat then lasts until the page is closed.
    }
  },
};

/** What the address held after its #, which leaves the address bar at once. */
export function takeFragment() {
  const fragment = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  return fragment;
}

/** Ask that the display stay on, where the browser offers it. Hiding the page lets it go. */
export function keepAwake() {
  const request = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", request);
  addEventListener("click", request, { once: true }); // Safari wants a gesture
  request();
}
