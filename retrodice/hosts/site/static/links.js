/** Links that hold a quiz in their fragment, which a browser sends to no server. */

import { choices, openDialog } from "./ask.js";
import { counted, make } from "./dom.js";
import { keep, NOT_KEPT, recall } from "./kept.js";
import { build, Refusal } from "./shell.js";

/**
 * @typedef {import("./python.js").BroughtFile} BroughtFile
 * @typedef {object} Quiz The rows that play.
 * @property {string} name
 * @property {number} count
 * @property {string} packed for a link, or "" if it is too long for one
 * @property {number} longest the most characters that a link holds
 * @property {BroughtFile} [file] given if `packed` is not
 * @property {string[]} remarks
 */

const LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** "shared" shows that there was a fragment, should it be lost on the way. @param {string} fragment */
const addressOf = (fragment) => new URL(`./?game=${build.quiz}&shared#${fragment}`, location.href).href;

/**
 * A quiz too long for a link waits in this browser, and its address says so anywhere else.
 * @param {Quiz} quiz
 */
export async function playNow({ packed, file }) {
  if (packed) return location.assign(addressOf(`quiz=${packed}`));
  const id = Math.random().toString(36).slice(2);
  if (!(await keep("trial", { id, file }))) {
    throw new Refusal(`${NOT_KEPT}. Download the quiz, and drop it on the games' page.`);
  }
  location.assign(addressOf(`trial=${id}`));
}

/**
 * The quiz that the page's address holds, or null.
 * @param {import("./shell.js").Python} python
 * @returns {Promise<BroughtFile | null>}
 */
export async function quizOfLink(python) {
  const [, kind, value] = location.hash.match(/^#(quiz|trial)=?(.*)/) ?? [];
  if (!kind && new URLSearchParams(location.search).has("shared")) {
    throw new Refusal("This link has lost its quiz. Ask for it again, and copy all of it.");
  }
  if (!kind) return null;
  if (kind === "quiz") return python.call("unpack", value);
  const trial = await recall("trial");
  if (value === trial?.id) return trial.file;
  throw new Refusal("This address does not hold its quiz. Ask for the quiz's file, and drop it on this page.");
}

/**
 * @param {import("./shell.js").Python} python
 * @param {Quiz} quiz
 * @param {() => void} download
 */
export async function share(python, { name, count, packed, longest, remarks }, download) {
  const lines = (/** @type {string[]} */ texts) => texts.map((text) => make("p", { className: "warning" }, text));
  const title = `Share ${name}: ${counted(count, "question")}`;
  if (!packed) {
    const advice = "Send the file instead. Players drop it on the games' page.";
    const said = make("p", {}, `This quiz needs more than a link's ${longest.toLocaleString("en")} characters. ${advice}`);
    if ((await openDialog(title, said, ...lines(remarks), choices(["Download .xlsx", "Close"])).closed).startsWith("Download")) download();
    return;
  }
  const address = addressOf(`quiz=${packed}`);
  const link = make("input", { id: "link", value: address, readOnly: true, onfocus: () => link.select() });
  const buttons = choices(["Copy", "Close"]);
  const copy = /** @type {HTMLButtonElement} */ (buttons.children[0]);
  copy.type = "button";
  copy.addEventListener("click", () => {
    link.select();
    // Unlike navigator.clipboard, this works on a school's plain HTTP server too.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  const local = LOCAL.test(location.hostname) ? ["This site is on your own computer, so the link works only here."] : [];
  const code = make("div", { className: "qr" });
  const { dialog } = openDialog(
    title,
    make("p", {}, "The link holds the questions and their answers, and no server sees them. After a change, share a new link."),
    ...lines([...remarks, ...local]),
    make("div", { className: "row" }, make("label", { htmlFor: "link" }, "Link"), link),
    buttons,
    code,
  );
  dialog.classList.add("share");
  const src = await python.call("qr_code", address);
  code.append(src ? make("img", { src, alt: "QR code" }) : make("p", {}, "It is too long for a QR code."));
}
