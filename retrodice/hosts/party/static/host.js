/** The big screen's page, which is the host's. */

import { ask } from "./ask.js";
import { askColumns } from "./columns.js";
import { byId, saveFile, setText } from "./dom.js";
import { filesOf } from "./dropped.js";
import { button, fill } from "./fill.js";
import { Guests } from "./guests.js";
import { Link, keepAwake, kept, takeFragment } from "./link.js";
import { showSetUp } from "./lobby.js";
import { Screen } from "./screen.js";

const PARTINGS = {
  unknown: "This page is the host's. Open the address that the party gave when it started.",
  elsewhere: "",
  full: "Too many screen pages are open. Close one.",
  over: "The party is over. Thanks for playing!",
  lost: "The party does not answer. Start it again, and this page will go on.",
};
const STAND_INS = 4; // buttons, when a whole team is away
const REST = 10; // times as long as a state took to show
const READING_SPEED = 60; // milliseconds a character

const secret = takeFragment() || kept.get("secret");
const AS_HOST = { Authorization: `Bearer ${secret}` };
const link = new Link(receive, part);
const send = link.send.bind(link);
const screen = new Screen(byId("stage"), send);
const guests = new Guests(send);
/** @type {import("./lobby.js").State | undefined} */
let state;
let noticeTimer = 0;
let showTimer = 0;
let restsUntil = 0;

/** @param {any} message */
function receive(message) {
  if (message.type === "party") showSoon(message);
  else if (message.type === "race") link.reportShown(screen, message.number);
  else if (message.type === "notice") notify(message.text);
  else if (message.type === "unfinished") askToStartAnew(message.title);
  else screen.receive(message);
}

/**
 * While a room pours in, a slow television skips states, or it would fall behind and be dropped.
 * @param {import("./lobby.js").State} next
 */
function showSoon(next) {
  clearTimeout(showTimer);
  const began = performance.now();
  if (began < restsUntil) {
    showTimer = setTimeout(showSoon, restsUntil - began, next);
    return;
  }
  show(next);
  restsUntil = performance.now() + Math.min(REST * (performance.now() - began), 1000);
}

/** @param {import("./lobby.js").State} next */
function show(next) {
  kept.set("secret", secret);
  document.body.classList.toggle("lobby", next.inLobby);
  document.body.classList.toggle("playing", !next.inLobby);
  for (const section of document.querySelectorAll("section")) section.hidden = false;
  if (!next.inLobby && (state?.inLobby ?? true)) screen.canvas.focus();
  if (!next.inLobby && state?.inLobby && byId("notice").textContent?.startsWith("Loaded")) notify("");
  if (!next.inLobby && !state && navigator.userActivation?.hasBeenActive === false) {
    notify("Click or press a key to turn the sound on.");
  }
  if (next.qr !== state?.qr) byId("qr", HTMLImageElement).src = next.qr;
  state = next;
  setText(byId("address"), next.address);
  setText(byId("code"), next.code);
  setText(byId("advice"), next.advice.join("\n"));
  document.body.classList.toggle("door-closed", next.doorClosed);
  setText(byId("door"), next.doorClosed ? "Open the door" : "Close the door");
  byId("shuffle").hidden = !next.inTeams;
  byId("next-address").hidden = !next.otherAddresses;
  setText(byId("obstacle"), next.obstacle);
  byId("resume").hidden = !next.unfinished;
  setText(byId("resume"), `Resume ${next.unfinished}`);
  byId("pause").ariaPressed = String(next.paused);
  byId("results").hidden = byId("delete-answers").hidden = !next.hasAnswers;
  // A double click's second half would land on the prompt that comes next.
  fill(byId("hosts-prompts"), next.prompts, (prompts) =>
    prompts.map(({ label, name, value }) => button(label, ({ detail }) => detail > 1 || send({ type: "act", name, value }))),
  );
  showSetUp(next, send);
  guests.show(next);
  const awaited = next.guests.filter((guest) => next.awaited.includes(guest.number));
  /** @type {[string, object][]} */
  const waysOn = awaited.slice(0, STAND_INS).map(({ name, number }) => [
    `Let the computer play for ${name}`,
    { type: "stand-in", guest: number },
  ]);
  holdUp(next.heldUp, next.paused ? [["Go on", { type: "pause", on: false }]] : waysOn);
}

/**
 * @param {string} reason
 * @param {[string, object][]} waysOn each a button's label, and what it sends
 */
function holdUp(reason, waysOn) {
  byId("held-up").hidden = !reason;
  setText(byId("reason"), reason);
  fill(byId("ways-on"), waysOn, () =>
    waysOn.map(([label, order]) => button(label, () => orderAndPlay(order))),
  );
}

/** @param {object} order */
function orderAndPlay(order) {
  send(order);
  screen.canvas.focus();
}

/** @param {import("./link.js").Parting} why */
function part(why) {
  clearTimeout(showTimer);
  if (why !== "lost" || byId("reason").textContent !== PARTINGS.over) holdUp(PARTINGS[why], []);
  if (why === "lost") return;
  document.body.className = "playing";
  for (const section of document.querySelectorAll("section")) section.hidden = true;
}

/** @param {string} text */
function notify(text) {
  setText(byId("notice"), text);
  clearTimeout(noticeTimer);
  const time = Math.min(3000 + text.length * READING_SPEED, 20000);
  noticeTimer = setTimeout(() => setText(byId("notice"), ""), time);
}

/** @param {File[] | Promise<File[]>} brought */
async function upload(brought) {
  byId("start", HTMLButtonElement).disabled = byId("resume", HTMLButtonElement).disabled = true;
  try {
    const files = await brought;
    const tops = new Set(files.map(({ name }) => name.split("/")[0]));
    const name = tops.size === 1 ? [...tops][0] : `${files.length} files`;
    const most = state?.uploadBytes ?? 0;
    if (!files.length) notify("That holds no files of questions.");
    else if (files.reduce((sum, { size }) => sum + size, 0) > most) notify(`${name}: past the limit of ${most >> 20} MB.`);
    else await load(files, { name });
  } catch {
    notify("The questions could not be sent. Try again.");
  }
  byId("start", HTMLButtonElement).disabled = byId("resume", HTMLButtonElement).disabled = false;
}

/**
 * @param {File[]} files
 * @param {Record<string, string>} query their name, and what the host has said of their columns
 */
async function load(files, query) {
  const folder = new FormData();
  for (const file of files) folder.append(encodeURIComponent(file.name), file, "file");
  const body = files[0].name === query.name && files.length === 1 ? files[0] : folder;
  const response = await fetch(`questions?${new URLSearchParams(query)}`, { method: "POST", headers: AS_HOST, body });
  const { problem, notice, sample } = await response.json();
  if (!sample) return notify(problem ?? notice);
  const said = await askColumns(query.name, sample, problem);
  if (said) await load(files, { ...query, columns: said.columns.join(), correct: said.correct ?? "" });
}

/**
 * Pause, wherever the focus is; and Return, as the title screen in the lobby says.
 * @param {KeyboardEvent} event
 */
function takeKey(event) {
  const idle = event.target === document.body || event.target === screen.canvas;
  if (event.repeat || !state) return;
  if (event.key === "Pause") CLICKS.pause();
  else if (event.key === "Enter" && idle && state.inLobby) send({ type: "return" });
  else return;
  event.stopPropagation();
}

/** @param {string} title of the game that Start would end */
async function askToStartAnew(title) {
  if (document.querySelector("dialog[open]")) return;
  const ways = ["Start anew", "Resume it", "Cancel"];
  const answer = await ask(`${title} is not finished`, ways, "Starting anew ends it, with its standings.");
  if (answer === "Resume it") send({ type: "resume" });
  if (answer === "Start anew") send({ type: "start", anew: true });
}

/**
 * @param {string} type of the order
 * @param {string} question
 * @param {string} yes
 */
async function sendIfSure(type, question, yes, detail = "") {
  if ((await ask(question, [yes, "Cancel"], detail)) === yes) send({ type });
}

async function results() {
  try {
    const response = await fetch("results", { headers: AS_HOST });
    if (!response.ok) return notify((await response.json()).problem);
    saveFile(`results-${new Date().toLocaleDateString("sv")}.xlsx`, await response.blob());
  } catch {
    notify("The results could not be fetched. Try again.");
  }
}

function deleteAnswers() {
  const detail = "Results will be empty. Files that you have downloaded stay.";
  sendIfSure("delete-answers", "Delete every guest's answers?", "Delete", detail);
}

function removeAway() {
  const detail = state?.unfinished ? "The unfinished game goes on without them." : "The code stays the same, so they can join again.";
  sendIfSure("remove-away", "Remove everyone who is away?", "Remove them", detail);
}

/** @type {Record<string, () => void>} */
const CLICKS = {
  start: () => send({ type: "start" }),
  resume: () => send({ type: "resume" }),
  pause: () => orderAndPlay({ type: "pause", on: !state?.paused }),
  end: () => sendIfSure("end", "End the party for everyone?", "End party"),
  results,
  "delete-answers": deleteAnswers,
  "remove-away": removeAway,
  door: () => send({ type: "door", closed: !state?.doorClosed }),
  shuffle: () => send({ type: "shuffle" }),
  manage: () => (byId("manage").ariaPressed = String(document.body.classList.toggle("open"))),
  "to-lobby": () => send({ type: "lobby" }),
  "full-screen": () => screen.toggleFullScreen(document.documentElement),
  "next-address": () => send({ type: "next-address" }),
  "built-in-questions": () => send({ type: "built-in-questions" }),
  "add-novice": () => send({ type: "add-computer", level: "novice" }),
  "add-expert": () => send({ type: "add-computer", level: "expert" }),
  "add-rival": () => send({ type: "add-computer", level: "rival" }),
};
for (const [id, click] of Object.entries(CLICKS)) byId(id).addEventListener("click", click);

byId("add-player").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = byId("new-name", HTMLInputElement);
  send({ type: "add-player", name: field.value });
  field.value = "";
});
const picker = byId("file", HTMLInputElement);
picker.addEventListener("change", () => picker.files?.length && upload([...picker.files]).then(() => (picker.value = "")));
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
  });
}
addEventListener("drop", ({ dataTransfer }) => dataTransfer?.files.length && upload(filesOf(dataTransfer)));
// Or the players' keys would go to the last button that the host clicked.
addEventListener("click", ({ detail, target }) => {
  if (detail && !state?.inLobby && !(target instanceof HTMLInputElement) && !document.querySelector("dialog[open]")) screen.canvas.focus();
});
addEventListener("keydown", takeKey, { capture: true });
addEventListener("hashchange", () => location.reload());

keepAwake();
if (/^\w+$/.test(secret)) link.open(secret);
else part("unknown");
