/** Python's thread. It answers a page's calls one at a time, and keeps a game to real time. */

import { NOT_KEPT, update } from "./kept.js";
import { startPython } from "./python.js";

/** @typedef {import("./python.js").Outcome} Outcome */

const STORE = "/store/store.sqlite3";
const APART = "/store/apart.sqlite3";
const MOST_BEHIND = 250; // milliseconds; past this the lost time is given up, not rushed through

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;
let period = 0; // of a frame; 0 while there is no game
let due = 0;
let timer = 0;
let paused = false;
let tableOnItsWay = false;
let revision = 0; // of the stored file that Python's is a copy of
let ahead = false; // whether Python's has more than the browser took
let warned = false;

/** What is not here is Python's. @type {Record<string, (...values: any[]) => Outcome | Promise<Outcome>>} */
const METHODS = {
  async start(packs, module) {
    python = await startPython(packs, module, (share) => postMessage({ progress: share }));
    return {};
  },
  put(file) {
    empty("/files");
    write("/files", file);
    return {};
  },
  async open(...values) {
    METHODS.close();
    const outcome = await withStore(false, "open", ...values);
    for (const table of outcome.value?.tables ?? []) await supply(table);
    period = outcome.error ? 0 : 1000 / outcome.value.rate;
    restart();
    return outcome;
  },
  close() {
    period = 0;
    clearTimeout(timer);
    return {};
  },
  pause(wanted) {
    if (paused === wanted) return {};
    paused = wanted;
    restart();
    return {};
  },
  idle: () => ({}),
  give: (message) => (period ? python.call("give", message) : {}),
  exported: () => withStore(false, "exported"),
  merge: (name) => withStore(true, "merge", name),
};

let calls = Promise.resolve();
addEventListener("message", ({ data: { id, method, values } }) => {
  const run = METHODS[method] ?? python.call.bind(null, method);
  calls = calls.then(async () => postMessage({ id, ...(await run(...values)) })).catch(crash);
});

/** @param {string} folder */
function empty(folder) {
  const { files } = python;
  for (const name of files.readdir(folder).slice(2)) {
    const path = `${folder}/${name}`;
    if (files.isDir(files.stat(path).mode)) {
      empty(path);
      files.rmdir(path);
    } else files.unlink(path);
  }
}

/**
 * @param {string} folder
 * @param {import("./python.js").BroughtFile} file
 */
function write(folder, { name, bytes, members }) {
  const path = `${folder}/${name}`;
  python.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  if (members) for (const member of members) write(path, member);
  else python.files.writeFile(path, bytes);
}

/** @param {unknown} error */
function crash(error) {
  METHODS.close();
  postMessage({ crash: String(error).trim().split("\n").at(-1) });
  reportError(error);
}

function restart() {
  clearTimeout(timer);
  due = performance.now();
  if (period) timer = setTimeout(step);
}

// A timer that a timer sets waits 4 ms at least, which a slow phone cannot spare.
const relay = new MessageChannel();
relay.port1.onmessage = ({ data: last }) => {
  if (period && timer === last) timer = setTimeout(step, Math.ceil(due - performance.now()));
};

function step() {
  const now = performance.now();
  if (now - due > MOST_BEHIND) due = now;
  const frames = paused ? 0 : Math.floor((now - due) / period) + 1;
  due += frames * period;
  try {
    const { value, error } = python.call("advance", frames);
    if (error) throw new Error(error);
    postMessage(value);
    if (value.unsaved) withStore(true, "save").catch(crash);
    if (value.table && !tableOnItsWay) supply(value.table).catch(crash);
    if (!paused && !value.finished) relay.port2.postMessage(timer);
  } catch (error) {
    crash(error);
  }
}

/** @param {string} table */
async function supply(table) {
  tableOnItsWay = true;
  const report = (/** @type {number} */ progress, what = "Fetching perfect play") =>
    postMessage({ progress, what });
  report(0);
  await python.unpack(`table-${table}`, report).catch(() => report(0, "Working out perfect play"));
  python.call("take_table", table);
  report(1);
  tableOnItsWay = false;
}

/**
 * Calls Python while this tab alone has the store, as the last tab to write left it.
 * @param {boolean} writing
 * @param {string} method
 * @param {unknown[]} values
 */
async function withStore(writing, method, ...values) {
  const { files } = python;
  const next = Math.random();
  /** @type {Outcome | undefined} */
  let outcome;
  let storing = false;
  const run = () => {
    outcome ??= python.call(method, ...values);
    ahead ||= writing && files.analyzePath(STORE).exists;
    return outcome;
  };
  try {
    await update("store", (stored) => {
      if (stored && stored.revision !== revision) {
        if (ahead) files.rename(STORE, APART);
        files.writeFile(STORE, stored.bytes);
        if (ahead) python.call("merge", APART);
        revision = stored.revision;
      }
      run();
      storing = ahead;
      return storing ? { revision: next, bytes: files.readFile(STORE) } : undefined;
    });
    if (storing) [revision, ahead] = [next, false];
  } catch {
    if (!warned) postMessage({ notice: `${NOT_KEPT}, so scores last only until this tab closes.` });
    warned = true;
  }
  return outcome ?? run();
}
