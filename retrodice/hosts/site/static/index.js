/** The front page, and play. The address says which, so that Back and a reload work. */

import { ByEar } from "./by-ear.js";
import { byId, make, saveFile, setText } from "./dom.js";
import { askToLast, keep, recall } from "./kept.js";
import { quizOfLink } from "./links.js";
import { Screen } from "./screen.js";
import { build, onDropped, onPicked, Python, readAsking, tell } from "./shell.js";
import { TouchControls } from "./touch.js";

/** @typedef {import("./python.js").BroughtFile} BroughtFile */

const OWN_KEYS = [
  ["F1", "This list"], ["F10", "True pixel shape"], ["F11", "Full screen"],
  ["F12", "Save a screenshot"], ["Shift+Tab", "Leave the picture"],
];

const python = new Python("play", showFrames);
const screen = new Screen(byId("screen"), give);
const touch = new TouchControls(give, screen.canvas);
const byEar = new ByEar(give, screen);
screen.canvas.ariaLabel = "The game. Shift+Tab leaves it, for a list of choices.";
const tools = byId("tools");
const keyList = byId("key-list", HTMLDialogElement);
const pickers = [...tools.querySelectorAll("input")].filter((input) => input.dataset.game);
const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".game > :first-child")]);

/** Each game's file from the player, even where the browser stores nothing. @type {Map<string, BroughtFile | null>} */
const brought = new Map();
/** @type {Record<string, string>} */
let query = {};
/** @type {"front" | "starting" | "playing" | "finished"} */
let state = "front";
let paused = false;
let away = false;

/** @param {typeof state} next */
function enter(next) {
  document.body.dataset.state = state = next;
  updatePause();
}

/** @param {string} search */
function go(search) {
  if (search !== location.search || location.hash) history.pushState(null, "", search || location.pathname);
  return followAddress();
}

async function followAddress() {
  const wanted = (query = Object.fromEntries(new URLSearchParams(location.search)));
  enter(query.game ? "starting" : "front");
  byId(query.game ? "bar" : "bring").append(tools);
  touch.clear();
  screen.afterwards(() => byEar.clear());
  python.call("close");
  showTools(false);
  if (!query.game) {
    setText(byId("title"), (document.title = "Retrodice"));
    return showLoaded();
  }

  const card = cards.find((each) => each.dataset.game === query.game);
  byId("poster", HTMLImageElement).src = card?.querySelector("img")?.src ?? "data:,";
  setText(byId("title"), (document.title = card?.dataset.title ?? "Retrodice"));
  screen.canvas.focus();
  showEject(null);
  try {
    const isDailyQuiz = query.game === build.quiz && "daily" in query;
    const isQuiz = query.game === build.quiz && !isDailyQuiz;
    const lent = isQuiz ? await quizOfLink(python) : null;
    const file = isDailyQuiz ? null : lent ?? (await fileFor(query.game));
    if (query !== wanted) return;
    if (!lent) showEject(file);
    document.body.classList.toggle("handed-over", Boolean(lent || isDailyQuiz || (isQuiz && !file && build.disks.length)));
    if (file) python.call("put", file);
    const { keys } = await python.call("open", query, {
      file: file?.name,
      reading: file?.reading ?? {},
      disks: isQuiz ? build.disks : [],
      calm: matchMedia("(prefers-reduced-motion: reduce)").matches,
      lent: lent && { match: linkMatch() },
    });
    const rows = [...keys, ...OWN_KEYS].flatMap(([key, meaning]) => [
      make("dt", {}, key),
      make("dd", {}, meaning),
    ]);
    byId("keys").replaceChildren(...rows);
    if (query === wanted) enter("playing");
    if (!isDemo()) askToLast();
  } catch (error) {
    if (query === wanted) {
      history.replaceState(null, "", location.pathname);
      followAddress();
    }
    throw error;
  }
}

/** A link's match is kept for this tab alone, so that it takes the place of no other. */
function linkMatch(/** @type {string} */ match = "") {
  try {
    if (match) sessionStorage.setItem(location.href, match);
    return sessionStorage.getItem(location.href);
  } catch {
    return null;
  }
}

/** Each game's card says what it will play: the player's file, or else the site's own quiz. */
async function showLoaded() {
  for (const card of cards) {
    const game = card.dataset.game ?? "";
    const line = /** @type {HTMLElement} */ (card.parentElement?.querySelector(".quiz"));
    const [words, eject] = /** @type {HTMLElement[]} */ ([...line.children]);
    const file = await fileFor(game);
    const own = game === build.quiz ? build.quizName : "";
    const name = file ? `${file.name}${own && `, in place of ${own}`}` : own;
    setText(words, name && `${line.dataset.loads?.replace(/./, (first) => first.toUpperCase())}: ${name}`);
    eject.hidden = !file;
    eject.onclick = () => setFile(game, null).then(showLoaded);
  }
}

/** @param {{messages: (string | Uint8Array<ArrayBuffer>)[], finished: boolean}} frames */
function showFrames({ messages, finished }) {
  if (state !== "playing") return;
  const notices = [];
  for (const each of messages) {
    const message = typeof each === "string" ? JSON.parse(each) : each.buffer;
    if (message.type === "panel") touch.show(message);
    else if (message.type === "match") linkMatch(message.match);
    else if (message.type === "copy") copy(message.text);
    else if (message.type === "choices") screen.afterwards(() => byEar.show(message));
    else if (message.type === "notice") notices.push(message.text);
    else screen.receive(message);
  }
  if (notices.length) tell(notices.join("\n"));
  if (finished && isDemo()) {
    enter("finished");
    touch.clear();
  } else if (finished) go("");
}

/** Without HTTPS there is no clipboard, so the lines stay up to be selected. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    tell("Copied");
  } catch {
    tell(text, true);
  }
}

function isDemo() {
  return !["0", "false", undefined].includes(query.demo);
}

/** @param {{type?: string, key?: string, down?: boolean}} message */
function give(message) {
  const { key, down } = message;
  if (state === "front") {
    if (down) steerFrontPage(key);
  } else if (key === "f12") {
    if (down) saveScreenshot();
  } else if (key === "f1" || key === "f9") {
    if (down) listKeys();
  } else if (down && state === "finished") {
    if (!["shift", "ctrl", "alt"].includes(key ?? "")) go("");
  } else if (down && paused) {
    keyList.close();
    setAway(false);
  } else if (state === "playing") python.call("give", message);
}

/** A gamepad's way to choose a game. @param {string} [key] */
function steerFrontPage(key) {
  const at = cards.findIndex((card) => card === document.activeElement);
  if (key === "return") cards[Math.max(at, 0)].click();
  else cards[(at + 1) % cards.length].focus();
}

function updatePause() {
  const lookingAway = away && state === "playing" && !isDemo();
  paused = document.hidden || keyList.open || lookingAway || byId("more").ariaExpanded === "true";
  byId("paused").hidden = !lookingAway;
  python.call("pause", paused);
}

/** @param {boolean} isAway */
function setAway(isAway) {
  away = isAway;
  updatePause();
}

function listKeys() {
  keyList.showModal();
  updatePause();
}

function saveScreenshot() {
  screen.canvas.toBlob((png) => png && saveFile(`${query.game}.png`, png));
}

/**
 * @param {string} game
 * @returns {Promise<BroughtFile | null>}
 */
async function fileFor(game) {
  return (brought.has(game) ? brought.get(game) : await recall(`file for ${game}`)) ?? null;
}

/**
 * @param {string} game
 * @param {BroughtFile | null} file
 */
function setFile(game, file) {
  brought.set(game, file);
  showEject(file);
  return keep(`file for ${game}`, file);
}

/** @param {BroughtFile | null} file */
function showEject(file) {
  byId("eject").hidden = !file;
  byId("eject").title = `Stop using ${file?.name}`;
}

/**
 * @param {BroughtFile} file
 * @param {string} otherwise the game for a file that none claims
 */
async function bring(file, otherwise) {
  returnToGame();
  const game = await readAsking(python, "game_for", file, otherwise);
  if (!game) return;
  await setFile(game, file);
  tell(`Loaded ${file.name}`);
  if (game !== query.game || location.hash || (game === build.quiz && "daily" in query)) await go(`?game=${game}`);
  else if (state === "playing" && !file.reading && !file.members && !document.body.matches(".handed-over")) await python.call("insert", file.name);
  else await followAddress();
}

/** @param {boolean} open */
function showTools(open) {
  byId("more").ariaExpanded = String(open);
  updatePause();
}

function returnToGame() {
  showTools(false);
  if (state !== "front") screen.canvas.focus();
}

/**
 * A button that is on or off, and stays so at the next visit.
 * @param {string} id
 * @param {boolean} usual
 * @param {(on: boolean) => void} apply
 */
async function toggle(id, usual, apply) {
  const set = (/** @type {boolean} */ on) => {
    byId(id).ariaPressed = String(on);
    apply(on);
    return on;
  };
  set(usual);
  byId(id).addEventListener("click", () => keep(id, set(byId(id).ariaPressed !== "true")));
  set((await recall(id)) ?? usual);
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  screenshot: saveScreenshot,
  dump: async () => saveFile(`${query.game}.txt`, await python.call("dump")),
  export: async () => saveFile("retrodice-scores.sqlite3", await python.call("exported")),
  eject: () => setFile(query.game, null).then(followAddress),
  "list-keys": listKeys,
  "full-screen": () => screen.toggleFullScreen(byId("play")),
};
for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => {
    returnToGame();
    action();
  });
}
byId("full-screen").hidden = !document.fullscreenEnabled;
toggle("sound", true, (on) => (screen.speaker.muted = !on));
toggle("buttons", matchMedia("(pointer: coarse)").matches, (on) =>
  document.body.classList.toggle("touch", on),
);
for (const id of ["sound", "buttons", "dismiss"]) byId(id).addEventListener("click", returnToGame);

for (const picker of pickers) onPicked(picker, (file) => bring(file, picker.dataset.game ?? ""));
onDropped((file) => bring(file, build.quiz));
onPicked(byId("import", HTMLInputElement), async (file) => {
  python.call("put", file);
  tell(await python.call("merge", file.name));
});

for (const link of document.querySelectorAll("a")) {
  link.addEventListener("click", (event) => {
    if (!/^(\?|\.\/$)/.test(link.getAttribute("href") ?? "") || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // Python is loaded already
    go(link.search);
  });
}
// After a click beside the picture, keys would go nowhere.
byId("play").addEventListener("click", ({ target }) => {
  if (!(/** @type {Element} */ (target).closest("button, form"))) screen.canvas.focus();
});
keyList.addEventListener("keydown", (event) => {
  if (event.key !== "F1" && event.key !== "F9") return;
  event.preventDefault();
  if (!event.repeat) keyList.close();
});
keyList.addEventListener("close", updatePause);
byId("more").addEventListener("click", () => showTools(byId("more").ariaExpanded !== "true"));
byId("play").addEventListener("pointerdown", () => showTools(false));
byId("bar").addEventListener("keydown", ({ key }) => key === "Escape" && returnToGame());
screen.canvas.addEventListener("focus", () => showTools(false));
document.addEventListener("visibilitychange", updatePause);
addEventListener("blur", () => setAway(true));
addEventListener("focus", () => setAway(false));
addEventListener("popstate", followAddress);
followAddress();
