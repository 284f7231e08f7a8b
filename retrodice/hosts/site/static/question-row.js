/** One question of the list, as fields. */

import { make } from "./dom.js";

/**
 * @typedef {import("./question-list.js").Row} Row
 * @typedef {{problems: string[], warnings: string[], disk: string[]}} Verdict
 * @typedef {(changes: Partial<Row>, field?: string) => void} Edit
 */

const FEWEST_ANSWERS = 2, MOST_ANSWERS = 6;

/**
 * @param {Row} row
 * @param {number} number
 * @param {Edit} edit
 * @param {() => void} remove
 */
export function rowElement(row, number, edit, remove) {
  const text = field(row.text, "Question", `Question ${number}`, (text) =>
    edit({ text, is_record: false }, "text"),
  );
  const explanation = field(
    row.explanation, "Explanation (optional)", `Explanation of question ${number}`,
    (explanation) => edit({ explanation }, "explanation"),
  );
  explanation.className = "explanation";
  const bin = button("Remove", `Remove question ${number}`, remove);
  const remarks = make("div", { className: "remarks", id: `remarks-${number}` });
  text.setAttribute("aria-describedby", remarks.id);
  const others = [["Category", row.category], ["Difficulty", row.difficulty], ...row.cells]
    .filter(([, cell]) => cell)
    .map((pair) => pair.filter(Boolean).join(": "));
  return make(
    "li",
    {},
    make("span", { className: "number" }, String(number)),
    text,
    bin,
    answersElement(row, number, edit),
    explanation,
    make("p", { className: "others words" }, others.join("; ")),
    remarks,
  );
}

/**
 * @param {Row} row
 * @param {number} number
 * @param {Edit} edit
 */
function answersElement(row, number, edit) {
  const holder = make("div", { className: "answers" });
  const current = () =>
    Array.from({ length: Math.max(FEWEST_ANSWERS, row.answers.length) }, (_, at) => row.answers[at] ?? "");

  /**
   * @param {Partial<Row>} changes
   * @param {number} focus the answer to type in next
   */
  function reshape(changes, focus) {
    edit({ ...changes, is_record: false });
    fill();
    const fields = holder.querySelectorAll("textarea");
    fields[Math.min(focus, fields.length - 1)].focus();
  }

  /**
   * @param {string} answer
   * @param {number} at
   */
  function answerElement(answer, at) {
    const letter = String.fromCharCode(65 + at);
    const words = field(answer, `Answer ${letter}`, `Answer ${letter} of question ${number}`, (typed) =>
      edit({ answers: current().with(at, typed), is_record: false }, letter),
    );
    words.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain").trim() ?? "";
      if (!/^[^\n?]*\t[^\n?]*$/.test(pasted)) return; // one row of cells, with no question in it
      event.preventDefault();
      const cells = pasted.split("\t");
      reshape({ answers: current().toSpliced(at, cells.length, ...cells) }, at);
    });
    const mark = make("input", { type: "checkbox", checked: row.right.includes(at) });
    mark.ariaLabel = `${letter} is right in question ${number}`;
    mark.addEventListener("change", () => {
      const others = row.right.filter((place) => place !== at);
      edit({ right: mark.checked ? [...others, at].sort((a, b) => a - b) : others, key_cell: "" });
    });
    const drop = button("x", `Remove answer ${letter} from question ${number}`, () => {
      const right = row.right.filter((place) => place !== at).map((place) => place - Number(place > at));
      reshape({ answers: current().toSpliced(at, 1), right }, at);
    });
    drop.hidden = current().length <= FEWEST_ANSWERS;
    return make("div", { className: "answer" }, make("label", {}, mark), words, drop);
  }

  function fill() {
    const answers = current();
    const more = button("Add an answer", `Add an answer to question ${number}`, () =>
      reshape({ answers: [...current(), ""] }, answers.length),
    );
    more.hidden = answers.length >= MOST_ANSWERS;
    holder.replaceChildren(...answers.map(answerElement), more);
  }

  fill();
  return holder;
}

/**
 * @param {string} value
 * @param {string} placeholder
 * @param {string} ariaLabel
 * @param {(value: string) => void} typed
 */
function field(value, placeholder, ariaLabel, typed) {
  const element = make("textarea", { value, placeholder, ariaLabel, rows: 1, dir: "auto" });
  element.addEventListener("input", () => typed(element.value));
  return element;
}

/**
 * @param {string} words
 * @param {string} ariaLabel
 * @param {() => void} onclick
 */
function button(words, ariaLabel, onclick) {
  return make("button", { type: "button", ariaLabel, onclick }, words);
}

/**
 * @param {HTMLElement} element
 * @param {Verdict} verdict
 */
export function showVerdict(element, verdict) {
  const said = JSON.stringify(verdict);
  if (element.dataset.said === said) return;
  element.dataset.said = said;
  element.classList.toggle("faulty", verdict.problems.length > 0);
  const line = (/** @type {string} */ start, /** @type {string[]} */ texts, /** @type {string} */ className) =>
    texts.length ? [make("p", { className }, `${start}: ${texts.join("; ")}`)] : [];
  element.querySelector(".remarks")?.replaceChildren(
    ...line("Cannot be played", verdict.problems, "problem"),
    ...line("Check", verdict.warnings, "warning"),
    ...line("Only on a 1987 disk", verdict.disk, "disk"),
  );
}
