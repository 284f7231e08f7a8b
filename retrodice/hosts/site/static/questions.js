/** The question page. Python reads, judges and draws; this shows the list and takes its changes. */

import { ask } from "./ask.js";
import { askColumns } from "./columns.js";
import { byId, counted, make, saveFile, setText } from "./dom.js";
import { keep, NOT_KEPT, recall } from "./kept.js";
import { playNow, share } from "./links.js";
import { isBlank, newRow, NO_NAME, QuestionList, VERSION } from "./question-list.js";
import { rowElement, showVerdict } from "./question-row.js";
import { onDropped, onPicked, Python, readAsking, Refusal, tell } from "./shell.js";
import { appeared } from "./taps.js";

/**
 * @typedef {import("./question-list.js").Row} Row
 * @typedef {import("./python.js").BroughtFile} BroughtFile
 * @typedef {{rows: Row[], remarks: string[], lossy: boolean, sheet: unknown[], sample?: import("./columns.js").Sample}} Read
 */

const PAGE_LENGTH = 100;
const TYPING_PAUSE = 300;
const CLIPBOARD = "the clipboard";
const NO_VERDICT = { problems: [], warnings: [], disk: [] };

const python = new Python("questions");
const listElement = byId("list");
const nameField = byId("quiz-name", HTMLInputElement);
const onlyFaulty = byId("only-faulty", HTMLInputElement);
const preview = byId("preview", HTMLCanvasElement);
const otherTabs = new BroadcastChannel(`${new URL(".", location.href)} ${VERSION}`);

const kept = await recall("questions");
if (kept?.version > VERSION) {
  document.querySelectorAll("section").forEach((each) => each.remove());
  throw new Refusal("Your list was kept by a newer version of this site, and is safe. Go online and reload.");
}
let list = new QuestionList(kept);
/** @type {WeakMap<Row, import("./question-row.js").Verdict>} */
const verdicts = new WeakMap();
/** @type {Map<Row, HTMLElement>} */
let shown = new Map();
/** @type {Row | undefined} */
let selected;
/** Reads the last table again, while bringing it is the last step. @type {(() => void) | undefined} */
let readAgain;
let page = 0;
let judging = 0;
let unkept = 0; // changes
let warned = false;
/** Until the last file brought is in the list, or is refused. @type {Promise<unknown>} */
let arriving = Promise.resolve();

const isFaulty = (/** @type {Row} */ row) => Boolean(verdicts.get(row)?.problems.length);
const fileName = () => list.name.replace(/[\\/]/g, "-").trim() || NO_NAME;
/** For Python, which would be sent the sheet again with each row. */
const bare = (/** @type {Row} */ row) => ({ ...row, sheet: undefined });
const onQuiz = (/** @type {string} */ method) =>
  arriving.then(() => python.call(method, fileName(), list.written().map(bare)));

/** @param {Row} [wanted] a row to turn to */
function showList(wanted) {
  nameField.value = list.name;
  const listed = [...list.rows.entries()].filter(([, row]) => !onlyFaulty.checked || isFaulty(row) || row === wanted);
  const pages = Math.ceil(listed.length / PAGE_LENGTH);
  if (wanted) page = Math.floor(listed.findIndex(([, row]) => row === wanted) / PAGE_LENGTH);
  page = Math.max(Math.min(page, pages - 1), 0);
  byId("pages").hidden = pages < 2;
  setText(byId("page"), `Page ${page + 1} of ${pages}`);
  const files = new Set(list.rows.map(({ file }) => file));
  byId("files").hidden = files.size < 2;
  setText(byId("file-count"), `These rows belong to ${files.size} question files.`);
  shown = new Map();
  let above = files.size < 2 ? "" : undefined;
  for (const [at, row] of listed.slice(page * PAGE_LENGTH, (page + 1) * PAGE_LENGTH)) {
    const element = rowElement(row, at + 1, edit.bind(null, row), () => remove(at));
    if (row.file !== above) element.prepend(make("h2", { className: "words" }, row.file || fileName()));
    above = row.file;
    for (const type of ["focusin", "click"]) element.addEventListener(type, () => select(row));
    shown.set(row, element);
  }
  listElement.replaceChildren(...shown.values());
  showSteps();
  showVerdicts();
  selected = undefined;
  select(wanted ?? [...shown.keys()][0]);
}

function showSteps() {
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    const step = list.kept[way].at(-1);
    byId(way).toggleAttribute("disabled", !step);
    byId(way).title = step ? `${byId(way).textContent} ${step.label}` : "";
  }
  byId("columns").hidden = !readAgain;
}

function showVerdicts() {
  const verdictOn = (/** @type {Row} */ row) => (isBlank(row) ? undefined : verdicts.get(row));
  for (const [row, element] of shown) showVerdict(element, verdictOn(row) ?? NO_VERDICT);
  const judged = list.rows.filter(verdictOn);
  const faulty = judged.filter(isFaulty).length;
  const problems = faulty ? `, ${faulty.toLocaleString("en")} to mend` : "";
  const waiting = !judged.length && list.written().length;
  setText(byId("summary"), waiting ? "Checking ..." : `${counted(judged.length - faulty, "question")} ready${problems}`);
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
  const picture = row && !isBlank(row) && (await python.call("preview", bare(row)));
  if (row !== selected) return;
  byId("no-preview").hidden = Boolean(picture);
  preview.ariaLabel = picture ? `As the C64 shows it: ${row?.text}` : "No preview";
  const pen = preview.getContext("2d");
  if (!picture) return pen?.reset();
  pen?.putImageData(new ImageData(new Uint8ClampedArray(picture.rgba), picture.width), 0, 0);
}

async function judge() {
  const rows = [...list.rows];
  const found = await python.call("judge", fileName(), rows.map((row) => (isBlank(row) ? null : bare(row))));
  rows.forEach((row, at) => verdicts.set(row, { ...NO_VERDICT, ...found[at] }));
  showVerdicts();
}

function judgeSoon() {
  clearTimeout(judging);
  judging = setTimeout(judge, TYPING_PAUSE);
}

async function changed() {
  readAgain = undefined;
  showSteps();
  judgeSoon();
  if (unkept++) return; // a long list takes longer to keep than a letter to type
  let taken = true;
  while (unkept) {
    const changes = unkept;
    otherTabs.postMessage(list.kept);
    taken = await keep("questions", list.kept);
    unkept -= changes;
  }
  if (taken || warned) return;
  warned = true;
  tell(`${NOT_KEPT}. Download your questions before you leave this page.`, true);
}

/**
 * @param {Row} row
 * @param {Partial<Row>} changes
 * @param {string} [field]
 */
function edit(row, changes, field) {
  list.edit(row, changes, field);
  drawSelected();
  changed();
}

/** Shows the list after a change to it. @param {number} at the row to go on with */
function turnTo(at) {
  const row = list.rows[Math.min(at, list.rows.length - 1)];
  showList(row);
  changed();
  shown.get(row)?.querySelector("textarea")?.focus();
}

/** @param {number} at */
function remove(at) {
  list.replace(`the removal of question ${at + 1}`, at, 1, []);
  const next = list.rows.findIndex((row, place) => place >= at && shown.has(row));
  turnTo(next < 0 ? at : next);
  listElement.querySelectorAll("button").forEach(appeared);
}

/** @type {QuestionList["replace"]} */
function replace(label, at, count, rows, name) {
  list.replace(label, at, count, rows, name);
  onlyFaulty.checked = false;
  turnTo(at);
}

/** @param {"undo" | "redo"} way */
function go(way) {
  const step = list.go(way);
  if (!step) return;
  tell(`${way === "undo" ? "Undid" : "Redid"} ${step.label}.`);
  showList(list.rows[Math.min(step.at, list.rows.length - 1)]);
  if (selected) shown.get(selected)?.scrollIntoView({ block: "nearest" });
  changed();
}

/**
 * Reads a file, and hands its rows to `place`, which says whether it took them.
 * @param {BroughtFile} file
 * @param {(rows: Row[]) => Promise<boolean>} place
 * @param {() => void} [before] is called once the file has been read
 */
function take(file, place, before) {
  const taken = readInto(file, place, before);
  arriving = taken.catch(() => {});
  return taken;
}

/** @type {(file: BroughtFile, place: (rows: Row[]) => Promise<boolean>, before?: () => void) => Promise<void>} */
async function readInto(file, place, before) {
  /** @type {Read | undefined} */
  const read = await readAsking(python, "read", file);
  if (!read) return;
  before?.();
  const isWhole = read.sheet.length && file.name !== CLIPBOARD;
  const sheet = isWhole ? { rows: read.sheet, reading: file.reading ?? {} } : undefined;
  if (!(await place(read.rows.map((row) => newRow({ ...row, sheet }))))) return;
  const { rows, remarks, lossy, sample } = read;
  tell([`Added ${counted(rows.length, "question")} from ${file.name}.`, ...remarks].join("\n"), lossy);
  if (!sample) return;
  readAgain = async () => {
    const reading = await askColumns(file.name, sample);
    if (reading) await take({ ...file, reading }, place, () => list.go("undo"));
  };
  showSteps();
}

/** @param {BroughtFile} file */
function bring(file) {
  const stem = file.name.replace(/(?<=.)\.\w+$/, "");
  /** @type {string | null} */
  let choice = null;
  return take(file, async (rows) => {
    const written = list.written().length;
    const question = `Add ${file.name} to the list, or replace the list?`;
    const detail = `The list has ${counted(written, "question")}, and the file ${rows.length.toLocaleString("en")}.`;
    choice ??= written ? await ask(question, ["Add", "Replace", "Cancel"], detail) : "Replace";
    const label = `loading ${file.name}`;
    if (choice === "Replace") {
      replace(label, 0, list.rows.length, rows, written || list.name === NO_NAME ? stem : list.name);
    } else if (choice === "Add") {
      const apart = list.rows.some((row) => row.file);
      const at = list.rows.findLastIndex((row) => !isBlank(row)) + 1;
      replace(label, at, list.rows.length - at, rows.map((row) => ({ ...row, file: row.file || (apart ? stem : "") })));
    } else return false;
    return true;
  });
}

/** Cells from a spreadsheet become rows, below the row that was pasted on. @param {ClipboardEvent} event */
function paste(event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isColumn = /<tr[\s>].*<tr[\s>]/is.test(event.clipboardData?.getData("text/html") ?? "");
  const hasCells = /\S.*\t/.test(text.trim());
  if (event.defaultPrevented || document.querySelector("dialog") || !(hasCells || isColumn)) return;
  event.preventDefault();
  const on = listElement.contains(/** @type {Node} */ (event.target)) && selected ? selected : list.rows.at(-1);
  const place = async (/** @type {Row[]} */ rows) => {
    const at = on ? list.rows.indexOf(on) : -1;
    const spare = at >= 0 && isBlank(list.rows[at]) ? 1 : 0;
    const filed = rows.map((row) => ({ ...row, file: row.file || (on?.file ?? "") }));
    replace("the paste", at < 0 ? list.rows.length : at + 1 - spare, spare, filed);
    return true;
  };
  if (hasCells) take({ name: CLIPBOARD, bytes: new TextEncoder().encode(text) }, place);
  else place(text.trim().split(/[\r\n]+/).map((line) => newRow({ text: line })));
}

/** @param {"xlsx" | "csv"} form */
async function saveTable(form) {
  await arriving;
  const sheet = list.rows.find((row) => row.sheet)?.sheet;
  const rows = list.written().map((row) => ({ ...bare(row), record: row.sheet === sheet ? row.record : null }));
  const { bytes, is_own } = await python.call("table", fileName(), rows, form, sheet ?? null);
  saveFile(`${fileName()}.${form}`, bytes);
  if (sheet && !is_own) tell("Your columns would not read back as these questions, so the file has our columns, and no title rows.");
}

/** Without the sheet's other columns, which may hold marks. */
async function saveForPlayers() {
  saveFile(`${fileName()} for players.xlsx`, await onQuiz("for_players"));
}

/** @param {number} step */
function turnPage(step) {
  page += step;
  showList();
  listElement.scrollIntoView();
}

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  add: () => replace("the new question", list.rows.length, 0, [newRow({ file: list.rows.at(-1)?.file ?? "" })]),
  clear: () => list.written().length && replace("Start empty", 0, list.rows.length, [], NO_NAME),
  join: () => replace("joining the files", 0, list.rows.length, list.rows.map((row) => ({ ...row, file: "" }))),
  undo: () => go("undo"),
  redo: () => go("redo"),
  columns: () => readAgain?.(),
  "only-faulty": () => showList(),
  earlier: () => turnPage(-1),
  later: () => turnPage(1),
  "play-them": async () => playNow(await onQuiz("to_play")),
  share: async () => share(python, await onQuiz("to_play"), saveForPlayers),
  "save-workbook": () => saveTable("xlsx"),
  "save-table": () => saveTable("csv"),
  async "save-disk"() {
    /** @type {{images: Uint8Array<ArrayBuffer>[], left_out: number}} */
    const { images, left_out } = await onQuiz("disks");
    images.forEach((image, at) => saveFile(`${fileName()}${at ? `-${at + 1}` : ""}.d64`, image));
    const without = left_out ? `, without the ${counted(left_out, "question")} still to mend or too much for a disk` : "";
    tell(`Saved ${counted(images.length, "disk")}${without}.`);
  },
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);

// The second half of a double click would land on whatever the first half moved there.
let clickedButton = false;
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) clickedButton = Boolean(/** @type {Element} */ (event.target).closest("button:not(.repeats)"));
    else if (clickedButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
addEventListener("keydown", (event) => {
  const { key, shiftKey, ctrlKey, metaKey, altKey, target } = event;
  if (document.querySelector("dialog")) return;
  const way = { z: shiftKey ? "redo" : "undo", y: "redo" }[key?.toLowerCase()];
  if (way && (ctrlKey || metaKey) && !altKey) {
    event.preventDefault();
    go(/** @type {"undo" | "redo"} */ (way));
  } else if (key === "Enter" && target instanceof HTMLTextAreaElement && !event.isComposing) {
    event.preventDefault(); // a field wraps by itself
  }
});
addEventListener("paste", paste);
addEventListener("beforeunload", (event) => unkept && event.preventDefault());
nameField.addEventListener("input", () => {
  list.rename(nameField.value);
  changed();
});
// Or each tab would write its own list over the other's.
otherTabs.addEventListener("message", ({ data }) => {
  list = new QuestionList(data);
  readAgain = undefined;
  showList();
  judgeSoon();
});
// A page that Back brings from the browser's memory has missed what other tabs did.
addEventListener("pageshow", ({ persisted }) => persisted && !warned && location.reload());
onPicked(byId("load", HTMLInputElement), bring);
onDropped(bring);
showList();
judge();
