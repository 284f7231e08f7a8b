/** A machine's picture, text and sound, and the input for it. It knows nothing of the transport. */

import { make, setText } from "./dom.js";
import { watchGamepads } from "./gamepads.js";
import { watchKeyboard } from "./keyboard.js";
import { Narrator } from "./narrator.js";
import { Picture } from "./picture.js";
import { Reading } from "./reading.js";
import { Speaker } from "./speaker.js";
import { isStray } from "./taps.js";

/**
 * @typedef {import("./keyboard.js").KeyMessage
 *   | {type: "move", x: number, y: number}
 *   | {type: "button", down: boolean}
 *   | import("./gamepads.js").UnplugMessage} InputMessage
 * @typedef {{type: "setup", aspect: number, ownPointer: boolean, volume: number}
 *   | {type: "text", text: string}
 *   | {type: "said", lines: string[]}
 *   | {type: "words"} & import("./reading.js").Words} FeedMessage
 */

const SOUND = 2;

export class Screen {
  canvas = make("canvas", { tabIndex: 0, width: 384, height: 272 });
  speaker = new Speaker();
  narrator = new Narrator();
  #picture = new Picture(this.canvas);
  #text = make("pre", { id: "screen-text", className: "unseen" });
  #reading = new Reading();
  #aspect = 1;
  #square = false;
  #queue = Promise.resolve();

  /**
   * @param {HTMLElement} holder the picture fills as much of it as its shape allows
   * @param {(message: InputMessage) => void} [send] without it, the screen is only watched
   */
  constructor(holder, send) {
    this.holder = holder;
    holder.classList.add("screen");
    holder.prepend(this.canvas, this.#reading.element, this.#text, this.narrator.element);
    this.canvas.role = send ? "application" : "img";
    this.canvas.ariaLabel = send ? "The game. Shift+Tab leaves it." : "The game";
    if (send) this.#watchInput(send);
  }

  /**
   * Takes a binary message or a decoded JSON one. Types that are not the feed's are ignored.
   * @param {ArrayBuffer | FeedMessage} message
   */
  receive(message) {
    if (message instanceof ArrayBuffer && new Uint8Array(message)[0] === SOUND) {
      this.speaker.play(message);
    } else {
      this.afterwards(() => this.#show(message));
    }
  }

  /**
   * When all that has been received so far is on the display, by `performance.now()`.
   * It waits for as long as the page is hidden.
   * @returns {Promise<number>}
   */
  async drawn() {
    await this.#queue;
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve)); // the frame's painting comes first
    return performance.now();
  }

  /**
   * Runs `next` once all that has been received so far is shown and said.
   * @param {() => void | Promise<void>} next
   */
  afterwards(next) {
    this.#queue = this.#queue.then(next).catch(reportError);
  }

  /** @param {HTMLElement} [element] what is to fill the display */
  toggleFullScreen(element = this.holder) {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : element.requestFullscreen?.();
    // Escape is the games' menu key. Where this works, holding it down leaves full screen.
    change?.then(() => /** @type {any} */ (navigator).keyboard?.lock(["Escape"])).catch(() => {});
    this.canvas.focus();
  }

  /** @param {ArrayBuffer | FeedMessage} message */
  async #show(message) {
    if (message instanceof ArrayBuffer) {
      await this.#picture.draw(message);
    } else if (message.type === "text") {
      setText(this.#text, message.text);
    } else if (message.type === "said") {
      this.narrator.follow(message.lines);
    } else if (message.type === "words") {
      this.holder.classList.toggle("undrawn", message.undrawn);
      this.#reading.show(message);
    } else if (message.type === "setup") {
      this.#aspect = message.aspect;
      this.speaker.volume = message.volume;
      this.canvas.classList.toggle("own-pointer", message.ownPointer);
    }
    this.#fit();
  }

  #fit() {
    const shape = (this.canvas.width * (this.#square ? 1 : this.#aspect)) / this.canvas.height;
    this.holder.style.setProperty("--shape", String(shape));
  }

  /** @param {(message: InputMessage) => void} send */
  #watchInput(send) {
    const { canvas } = this;
    watchKeyboard(canvas, (key) => {
      if (key.key !== "f10" && key.key !== "f11") send(key);
      else if (key.down && key.key === "f11") this.toggleFullScreen();
      else if (key.down) {
        this.#square = !this.#square;
        this.#fit();
      }
    });
    watchGamepads(send);
    const move = (/** @type {PointerEvent} */ event) => {
      const box = canvas.getBoundingClientRect();
      const x = within((event.clientX - box.x) / box.width, canvas.width);
      send({ type: "move", x, y: within((event.clientY - box.y) / box.height, canvas.height) });
    };
    const click = (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0 || (event.type === "pointerdown" && isStray(canvas))) return;
      move(event);
      send({ type: "button", down: event.type === "pointerdown" });
    };
    canvas.addEventListener("pointermove", move);
    canvas.addEventListener("pointerup", click);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      click(event);
    });
    canvas.addEventListener("pointercancel", () => send({ type: "button", down: false }));
  }
}

/**
 * @param {number} fraction
 * @param {number} size
 */
function within(fraction, size) {
  return Math.min(Math.max(Math.floor(fraction * size), 0), size - 1);
}
