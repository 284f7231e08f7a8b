/** A guest's page: joining, and then whatever their player can do now. */

import { byId, make, setText } from "./dom.js";
import { Link, TEAMS, keepAwake, kept, takeFragment } from "./link.js";
import { fill } from "./fill.js";
import { Narrator } from "./narrator.js";
import { Prompts } from "./prompts.js";
import { Screen } from "./screen.js";
import { appeared } from "./taps.js";

/**
 * @typedef {object} State
 * @property {string} name
 * @property {number} face
 * @property {number | null} team
 * @property {number} seat
 * @property {string} title
 * @property {string} heldUp
 * @property {string[]} said
 * @property {boolean} plays whether they would have a seat if the game started now
 * @property {import("./prompts.js").Panel | null} panel
 * @property {string[]} others
 * @property {number} moreOthers
 */

const LONG_QUESTION = 80; // characters, past which it is set in the narrow type

const code = byId("code", HTMLInputElement);
const name = byId("name", HTMLInputElement);
const face = byId("face", HTMLImageElement);
const link = new Link(receive, part);
const prompts = new Prompts(byId("prompts"), act);
const narrator = new Narrator();
byId("seated").append(narrator.element);
/** @type {Screen | undefined} */
let screen;
let token = kept.get("token");
let invitation = takeFragment() || kept.get("invitation");
let watching = false;

/**
 * @param {import("./prompts.js").Prompt} prompt
 * @param {number} time of the event, whose clock may part from the page's when a phone sleeps
 */
function act({ name, value, kind }, time) {
  const age = performance.now() - time;
  link.send({ type: "act", name, value, time: age >= 0 && age < 1000 ? time : time + age });
  if (kind === "buzzer") navigator.vibrate?.(30);
}

/** @param {any} message */
function receive(message) {
  if (message.type === "party") show(message);
  else if (message.type === "open") link.send({ type: "watch", on: watching });
  else if (message.type === "said") return; // the state has it, with or without the picture
  else if (message.type !== "race") screen?.receive(message);
  else if (screen) link.reportShown(screen, message.number);
}

/** @param {State} state */
function show({ name, team, seat, title, heldUp, said, plays, panel, others, moreOthers, face: number }) {
  showPage("seated");
  setText(byId("who"), name);
  byId("who").classList.toggle("long", name.length > 8);
  setText(byId("team"), (byId("team").className = team === null ? "" : TEAMS[team]));
  if (face.dataset.number !== String(number)) face.src = `face${(face.dataset.number = `${number}`)}.png`;
  const yours = Boolean(panel?.waitingFor.includes(seat));
  if (yours && !byId("message").classList.contains("yours") && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(80);
  }
  const welcome = plays ? "You're in! Watch the big screen." : "You're in! You will watch this game.";
  say(heldUp || (panel ? panel.message || title : welcome), Boolean(heldUp));
  byId("message").classList.toggle("yours", yours && !heldUp);
  setText(byId("question"), panel ? panel.question : `Next: ${title}`);
  byId("question").classList.toggle("long", (panel?.question.length ?? 0) > LONG_QUESTION);
  showAnswers(panel && !panel.prompts.some(({ kind }) => kind === "answer") ? panel.answers : []);
  setText(byId("explanation"), panel?.explanation ?? "");
  const mayAnswer = panel?.prompts.some(({ kind, enabled }) => kind === "answer" && enabled);
  const along = mayAnswer && !yours ? ["Answer along, with one tap."] : [];
  const company = others.length ? `Also here: ${others.join(", ")}${moreOthers ? ` and ${moreOthers} more` : ""}` : "";
  setText(byId("notes"), panel ? [...along, ...panel.notes].join("\n") : company);
  narrator.follow(panel ? [...said, ...along, ...panel.notes] : [welcome, `Next: ${title}`]);
  prompts.show(panel?.prompts ?? [], panel?.screen);
  prompts.holder.classList.toggle("offered", Boolean(panel?.prompts.length));
  if (!panel && byId("leave").hidden) appeared(byId("leave"));
  byId("leave").hidden = Boolean(panel);
  byId("back").hidden = true;
}

/** @param {string[]} answers to read, while they are not buttons */
function showAnswers(answers) {
  fill(byId("answers"), answers, () => answers.map((each) => make("li", {}, make("span", { dir: "auto" }, each))));
}

/**
 * @param {string} message
 * @param {boolean} heldUp whether taps would do nothing
 */
function say(message, heldUp) {
  setText(byId("message"), message);
  byId("message").classList.toggle("held-up", heldUp);
  prompts.holder.inert = heldUp;
  narrator.follow(heldUp ? [message] : [], "hold-up");
}

/** @param {"joining" | "seated"} id */
function showPage(id) {
  for (const page of document.querySelectorAll("main")) page.hidden = page.id !== id;
}

/** @param {import("./link.js").Parting} why */
function part(why) {
  if (why === "unknown") {
    const wasSeated = !byId("seated").hidden;
    kept.set("token", (token = ""));
    askToJoin(wasSeated ? "You are no longer in the party." : "");
    return;
  }
  showPage("seated");
  byId("back").hidden = why !== "elsewhere";
  if (why === "elsewhere") say("You are playing in another tab.", true);
  else if (why === "over") say("The party is over. Thanks for playing!", true);
  else if (!byId("message").textContent?.startsWith("The party is over")) {
    say("Out of touch. Your seat is kept. Trying again...", true);
  }
  setText(byId("who"), byId("who").textContent || kept.get("name") || "retrodice party");
}

/** @param {string} problem */
function askToJoin(problem) {
  showPage("joining");
  setText(byId("problem"), problem);
  byId("code-row").hidden = Boolean(invitation);
  code.required = !invitation;
  name.value ||= kept.get("name");
}

async function join() {
  const picked = /** @type {HTMLInputElement | null} */ (document.querySelector("#faces :checked"));
  const asked = { code: invitation || code.value, name: name.value, face: picked && Number(picked.value) };
  const response = await fetch("join", { method: "POST", body: JSON.stringify(asked) });
  const answer = await response.json();
  if (!response.ok) {
    if (answer.askForCode) kept.set("invitation", (invitation = ""));
    askToJoin(answer.problem);
    return;
  }
  kept.set("name", name.value);
  code.value = "";
  kept.set("invitation", (invitation = ""));
  kept.set("token", (token = answer.token));
  link.open(token);
}

async function offerFaces() {
  const count = await (await fetch("faces.json")).json();
  for (let number = 0; number < count; number++) {
    const choice = make("input", { type: "radio", name: "face", value: String(number) });
    const picture = make("img", { src: `face${number}.png`, alt: `Face ${number + 1}` });
    byId("faces").append(make("label", {}, picture, choice));
  }
  byId("faces").hidden = face.hidden = !count;
}

/** @param {boolean} on */
function watch(on) {
  watching = on;
  kept.set("watching", on ? "yes" : "");
  if (on) screen ??= new Screen(byId("picture"));
  if (screen) screen.speaker.muted = !on;
  byId("picture").hidden = !on;
  byId("watch").ariaPressed = String(on);
  link.send({ type: "watch", on });
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const button = byId("join", HTMLButtonElement);
  button.disabled = true;
  join()
    .catch(() => askToJoin("The party does not answer. Is this phone on its Wi-Fi?"))
    .finally(() => (button.disabled = false));
});
// On the way down, so that the same tap is the gesture that lets sound start.
byId("watch").addEventListener("pointerdown", () => (screen ??= new Screen(byId("picture"))));
byId("watch").addEventListener("click", () => watch(!watching));
byId("leave").addEventListener("click", () => link.send({ type: "leave" }));
byId("back").addEventListener("click", () => link.open(token));
addEventListener("hashchange", () => {
  kept.set("invitation", (invitation = takeFragment()));
  if (!token) askToJoin("");
});

byId("too-old").remove();
keepAwake();
byId("watch").hidden = !("DecompressionStream" in window); // Safari before 16.4
kept.set("invitation", invitation);
watch(Boolean(kept.get("watching")));
if (token) link.open(token);
else askToJoin("");
offerFaces().catch(() => {});
