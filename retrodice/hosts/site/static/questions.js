/** The question page. Python judges and draws; this keeps the list. */

import { byId, setText } from "./dom.js";
import { keep, NOT_KEPT, recall } from "./kept.js";
import { isBlank, rowElement, showVerdict } from "./question-row.js";
import { build, onDropped, onPicked, Python, Refusal, saveFile, tell } from "./shell.js";

/**
 * @typedef {import("./question-row.js").Row} Row
 * @typedef {{name: string, rows: Row[], removed: {at: number, rows: Row[]}}} Work
 */

const PAGE_LENGTH = 250;
const TYPING_PAUSE = 300;

const python = new Python("questions");
const list = byId("list");
const nameField = byId("quiz-name", HTMLInputElement);
const onlyFaulty = byId("only-faulty", HTMLInputElement);
const preview = byId("preview", HTMLCanvasElement);
const otherTabs = new BroadcastChannel(location.pathname);

/** @type {Work} */
const work = (await recall("questions")) ?? { name: "quiz", rows: [], removed: { at: 0, rows: [] } };
/** @type {Map<Row, import("./question-row.js").Verdict>} */
let verdicts = new Map();
/** @type {Map<Row, HTMLElement>} */
let shown = new Map();
/** @type {Row | undefined} */
let selected;
let page = 0;
let judging = 0;
let warned = false;

const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const isFaulty = (/** @type {Row} */ row) => Boolean(verdicts.get(row)?.problems.length);
const written = () => work.rows.filter((row) => !isBlank(row));
const fileName = () => work.name.replace(/[\\/]/g, "-").trim() || "quiz";

/** Questions from several files stay in those; otherwise the quiz's name is the file's. */
function forPython(rows = written()) {
  const several = new Set(rows.map(({ file }) => file)).size > 1;
  return several ? rows : rows.map((row) => ({ ...row, file: `${fileName()}.csv` }));
}

/** @param {Row} [wanted] a row to turn to */
function showList(wanted) {
  if (!work.rows.length) work.rows.push(blankRow());
  nameField.value = work.name;
  const listed = [...work.rows.entries()].filter(([, row]) => !onlyFaulty.checked || isFaulty(row));
  const pages = Math.ceil(listed.length / PAGE_LENGTH);
  if (wanted) page = Math.floor(listed.findIndex(([, row]) => row === wanted) / PAGE_LENGTH);
  page = Math.max(Math.min(page, pages - 1), 0);
  byId("pages").hidden = pages < 2;
  setText(byId("page"), `Page ${page + 1} of ${pages}`);
  shown = new Map();
  for (const [at, row] of listed.slice(page * PAGE_LENGTH, (page + 1) * PAGE_LENGTH)) {
    const element = rowElement(row, at + 1, () => remove(at, 1));
    for (const type of ["focusin", "click"]) element.addEventListener(type, () => select(row));
    shown.set(row, element);
  }
  list.replaceChildren(...shown.values());
  byId("restore").hidden = !work.removed.rows.length;
  setText(byId("restore"), `Bring back ${counted(work.removed.rows.length, "question")}`);
  showVerdicts();
  selected = undefined;
  select(wanted ?? [...shown.keys()][0]);
}

function showVerdicts() {
  const none = { problems: [], warnings: [], changes: [] };
  for (const [row, element] of shown) showVerdict(element, verdicts.get(row) ?? none);
  const faulty = work.rows.filter(isFaulty).length;
  const ready = work.rows.filter((row) => verdicts.has(row)).length - faulty;
  const problems = faulty ? `, ${faulty.toLocaleString("en")} to mend` : "";
  setText(byId("summary"), `${counted(ready, "question")} ready${problems}`);
}

/** @param {Row | undefined} row */
function select(row) {
  if (row === selected || (row && !shown.has(row))) return;
  selected = row;
  for (const [each, element] of shown) element.classList.toggle("selected", each === row);
  drawSelected();
}

async function drawSelected() {
  const row = selected;
  const picture = row && !isBlank(row) && (await python.call("preview", row));
  if (row !== selected) return;
  byId("no-preview").hidden = Boolean(picture);
  preview.ariaLabel = picture ? `As the C64 shows it: ${row?.text}` : "No preview";
  const pen = preview.getContext("2d");
  if (!picture) return pen?.reset();
  pen?.putImageData(new ImageData(new Uint8ClampedArray(picture.rgba), picture.width), 0, 0);
}

async function judge() {
  const rows = written();
  const found = await python.call("judge", forPython(rows));
  verdicts = new Map(rows.map((row, at) => [row, found[at]]));
  showVerdicts();
}

async function changed() {
  clearTimeout(judging);
  judging = setTimeout(judge, TYPING_PAUSE);
  otherTabs.postMessage(work);
  if ((await keep("questions", work)) || warned) return;
  warned = true;
  tell(`${NOT_KEPT}. Download the CSV before you leave this page.`, true);
}

/** @returns {Row} */
function blankRow() {
  return { text: "", answers: [], correct: null, file: work.rows.at(-1)?.file ?? "", problem: "" };
}

/** @param {Row} row */
function turnTo(row) {
  showList(row);
  changed();
  shown.get(row)?.querySelector("textarea")?.focus();
}

/**
 * @param {number} at
 * @param {number} count
 */
function remove(at, count) {
  const rows = work.rows.splice(at, count).filter((row) => !isBlank(row));
  if (rows.length) work.removed = { at, rows };
  if (!work.rows.length) work.rows.push(blankRow());
  const next = work.rows.slice(at).find((row) => shown.has(row));
  turnTo(next ?? work.rows[Math.min(at, work.rows.length - 1)]);
}

/**
 * @param {number} at
 * @param {Row[]} rows
 */
function insert(at, rows) {
  work.rows = work.rows.slice(0, at).concat(rows, work.rows.slice(at));
  onlyFaulty.checked = false;
  turnTo(rows[0]);
}

/** @param {import("./python.js").BroughtFile} file */
async function bring(file) {
  tell(`Reading ${file.name} ...`);
  python.call("put", file);
  /** @type {{rows: Row[], remarks: string[]}} */
  const { rows, remarks } = await python.call("read", file.name);
  work.rows = written();
  if (!work.rows.length) work.name = file.name.replace(/(?<=.)\.\w+$/, "");
  if (rows.length) insert(work.rows.length, rows);
  const added = `Added ${counted(rows.length, "question")} from ${file.name}.`;
  tell([added, ...remarks].join("\n"), remarks.length > 0);
}

/** @param {number} step */
function turnPage(step) {
  page += step;
  showList();
  list.scrollIntoView();
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  add: () => insert(work.rows.length, [blankRow()]),
  clear() {
    onlyFaulty.checked = false;
    remove(0, work.rows.length);
  },
  restore() {
    const { at, rows } = work.removed;
    work.removed = { at: 0, rows: [] };
    if (!written().length) work.rows = [];
    insert(at, rows);
  },
  "only-faulty": () => showList(),
  earlier: () => turnPage(-1),
  later: () => turnPage(1),
  async "play-them"() {
    const file = { name: `${fileName()}.csv`, bytes: await python.call("to_play", forPython()) };
    if (!(await keep(`file for ${build.quiz}`, file))) {
      throw new Refusal(`${NOT_KEPT}. Download the CSV, and drop it on the games' page.`);
    }
    location.assign(`./?game=${build.quiz}`);
  },
  async "save-disk"() {
    await judge();
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const disks = await python.call("disks", forPython());
    disks.forEach((disk, at) => saveFile(`${fileName()}${at ? `-${at + 1}` : ""}.d64`, disk));
    const faulty = work.rows.filter(isFaulty).length;
    const leftOut = faulty ? `, without the ${counted(faulty, "question")} still to mend` : "";
    tell(`Saved ${counted(disks.length, "disk")}${leftOut}.`);
  },
  "save-table": async () => saveFile(`${fileName()}.csv`, await python.call("table", forPython())),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);

list.addEventListener("input", () => {
  drawSelected();
  changed();
});
list.addEventListener("keydown", (event) => {
  // A field wraps, but holds one line.
  if (event.key === "Enter" && event.target instanceof HTMLTextAreaElement) event.preventDefault();
});
nameField.addEventListener("input", () => {
  work.name = nameField.value;
  changed();
});
// Or each tab would write its own list over the other's.
otherTabs.addEventListener("message", ({ data }) => {
  Object.assign(work, data);
  showList();
  clearTimeout(judging);
  judging = setTimeout(judge, TYPING_PAUSE);
});
onPicked(byId("load", HTMLInputElement), bring);
onDropped(bring);
showList();
judge();
