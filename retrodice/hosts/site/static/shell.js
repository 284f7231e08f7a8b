/** What both pages have: Python in its worker, a progress bar, notices, and files in and out. */

import { askColumns } from "./columns.js";
import { byId, setText } from "./dom.js";
import { filesOf } from "./dropped.js";

/** @typedef {import("./python.js").BroughtFile} BroughtFile */

/** @type {{packs: import("./python.js").Packs, disks: string[], quiz: string, quizName: string, largestFile: number}} */
export const build = JSON.parse(document.body.dataset.build ?? "");

const READING_TIME = { base: 4000, character: 50 };

/** What Python said of bad input. */
export class Refusal extends Error {
  /** Given if it may help to say what a table's columns hold. @type {import("./columns.js").Sample | undefined} */
  sample;
}

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, (outcome: import("./python.js").Outcome) => void>} */
  #waiting = new Map();
  #calls = 0;
  #started;

  /**
   * @param {string} module
   * @param {(frames: any) => void} [onFrames]
   */
  constructor(module, onFrames) {
    this.#worker.addEventListener("message", ({ data }) => {
      if (data.id) this.#waiting.get(data.id)?.(data);
      else if (data.crash) stopped(data.crash);
      else if (data.notice) tell(data.notice);
      else if (data.messages) onFrames?.(data);
      else showProgress(data.what ?? "Loading", data.progress);
    });
    this.#worker.addEventListener("error", ({ message }) => message || stopped("no worker"));
    showProgress("Loading", 0);
    this.#started = this.#send("start", [build.packs, module]);
    this.#started.then(async () => {
      await new Promise((resolve) => setTimeout(resolve)); // calls that were waiting go first
      await this.#send("idle", []);
      showProgress("Loading", 1);
      // Only now, so that its copying does not slow the start.
      navigator.serviceWorker?.register("offline.js").catch(() => {});
    });
  }

  /**
   * Calls run in the order made. Bad input throws a `Refusal`.
   * @param {string} method
   * @param {unknown[]} values
   */
  async call(method, ...values) {
    await this.#started;
    return this.#send(method, values);
  }

  /**
   * @param {string} method
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  #send(method, values) {
    const id = ++this.#calls;
    this.#worker.postMessage({ id, method, values });
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ value, error, sample }) => {
        this.#waiting.delete(id);
        if (error) reject(Object.assign(new Refusal(error), { sample }));
        else resolve(value);
      });
    });
  }
}

/**
 * Has Python's `method` read a file, and asks what its columns hold for as long as that may help.
 * The answer becomes the file's `reading`. Undefined if the person gives up.
 * @param {Python} python
 * @param {string} method
 * @param {BroughtFile} file
 * @param {unknown[]} more
 */
export async function readAsking(python, method, file, ...more) {
  for (;;) {
    tell(`Reading ${file.name} ...`);
    python.call("put", file);
    try {
      return await python.call(method, file.name, file.reading ?? {}, ...more).finally(() => tell(""));
    } catch (error) {
      if (!(error instanceof Refusal && error.sample)) throw error;
      const roles = file.reading?.columns.length === error.sample.roles.length ? file.reading.columns : error.sample.roles;
      const reading = await askColumns(file.name, { ...error.sample, roles }, error.message);
      if (!reading) return undefined;
      file.reading = reading;
    }
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  tell(event.reason.message, true);
});

/** @param {string} reason */
function stopped(reason) {
  showProgress("Loading", 1);
  setText(byId("why"), ` (${reason})`);
  byId("unfit").hidden = false;
}

/**
 * @param {string} what
 * @param {number} share the bar goes at 1
 */
function showProgress(what, share) {
  byId("loading").hidden = share >= 1;
  setText(byId("loading-what"), what);
  byId("loading-bar", HTMLProgressElement).value = share;
}

let noticeTimer = 0;
byId("dismiss").addEventListener("click", () => tell(""));

/**
 * A problem stays until it is dismissed or replaced; "" clears.
 * @param {string} text
 */
export function tell(text, isProblem = false) {
  const notice = byId("notice");
  setText(byId("notice-text"), text);
  notice.classList.toggle("problem", isProblem);
  notice.classList.toggle("unseen", !text);
  byId("dismiss").hidden = !text;
  byId("notice-text").tabIndex = text ? 0 : -1; // a long one scrolls
  clearTimeout(noticeTimer);
  const time = READING_TIME.base + READING_TIME.character * text.length;
  if (text && !isProblem) noticeTimer = setTimeout(() => tell(""), time);
}

/**
 * @param {File} file
 * @returns {Promise<BroughtFile>}
 */
async function read(file) {
  // One byte past the limit is enough for Python to refuse it.
  const bytes = await file.slice(0, build.largestFile + 1).arrayBuffer().catch(() => {
    throw new Refusal(`${file.name}: cannot be read.`);
  });
  return { name: file.name, bytes: new Uint8Array(bytes) };
}

/**
 * Several files, as one folder.
 * @param {File[]} files each named by its path
 * @returns {Promise<BroughtFile>}
 */
async function readFolder(files) {
  const top = files[0].name.split("/")[0];
  const isOne = files.every(({ name }) => name.startsWith(`${top}/`));
  const name = isOne ? top : "the dropped files";
  if (files.reduce((sum, { size }) => sum + size, 0) > build.largestFile) {
    throw new Refusal(`${name}: more than ${Math.round(build.largestFile / 2 ** 20)} MB. Drop fewer files.`);
  }
  const members = await Promise.all(files.map(read));
  return { name, members: members.map((each) => ({ ...each, name: each.name.slice(isOne ? top.length + 1 : 0) })) };
}

/**
 * @param {HTMLInputElement} picker
 * @param {(file: BroughtFile) => Promise<void>} take
 */
export function onPicked(picker, take) {
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    picker.value = ""; // so that the same file, once mended, can be picked again
    if (file) await take(await read(file));
  });
}

/** @param {(file: BroughtFile) => Promise<void>} take */
export function onDropped(take) {
  const mark = (/** @type {boolean} */ over) => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    mark(false);
    if (document.querySelector("dialog[open]:not(#key-list)")) return;
    const files = await filesOf(event.dataTransfer).catch(() => []);
    if (!files.length) throw new Refusal("That folder holds no questions, or cannot be read.");
    await take(await (files.length > 1 || files[0].name.includes("/") ? readFolder(files) : read(files[0])));
  });
}
