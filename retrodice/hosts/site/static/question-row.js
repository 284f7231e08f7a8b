/** One question of the list, as fields that change it in place. */

import { make } from "./dom.js";

/**
 * @typedef {{text: string, answers: string[], correct: number | null, file: string, problem: string}} Row
 * @typedef {{problems: string[], warnings: string[], changes: string[]}} Verdict
 */

const USUAL_ANSWERS = 3;

/** @param {Row} row */
export function isBlank(row) {
  return ![row.text, ...row.answers].join("").trim();
}

/**
 * @param {Row} row
 * @param {number} number
 * @param {() => void} remove
 */
export function rowElement(row, number, remove) {
  const text = make("textarea", { value: row.text, rows: 2, placeholder: "Question" });
  text.ariaLabel = `Question ${number}`;
  text.addEventListener("input", () => (row.text = text.value));

  const length = Math.max(USUAL_ANSWERS, row.answers.findLastIndex(Boolean) + 1);
  const letters = Array.from({ length }, (_, place) => String.fromCharCode(65 + place));
  const fields = letters.map((letter, place) => {
    const field = make("textarea", { value: row.answers[place] ?? "", rows: 1 });
    field.placeholder = `Answer ${letter}`;
    field.ariaLabel = `Answer ${letter} of question ${number}`;
    field.addEventListener("input", () => (row.answers = fields.map(({ value }) => value)));
    return field;
  });
  const answers = letters.map((letter, place) => {
    const right = make("input", { type: "radio", name: `right-${number}` });
    right.checked = row.correct === place;
    right.ariaLabel = `${letter} is right in question ${number}`;
    right.addEventListener("input", () => (row.correct = place));
    return make("div", { className: "answer" }, make("label", {}, right), fields[place]);
  });

  const bin = make("button", { type: "button", onclick: remove }, "Remove");
  bin.ariaLabel = `Remove question ${number}`;
  const remarks = make("div", { className: "remarks", id: `remarks-${number}` });
  text.setAttribute("aria-describedby", remarks.id);
  const label = make("span", { className: "number" }, String(number));
  return make("li", {}, label, text, bin, make("div", { className: "answers" }, ...answers), remarks);
}

/**
 * @param {HTMLElement} element
 * @param {Verdict} verdict
 */
export function showVerdict(element, { problems, warnings, changes }) {
  const lines = (/** @type {string[]} */ texts, /** @type {string} */ kind) =>
    texts.length ? [make("p", { className: kind.toLowerCase() }, `${kind}: ${texts.join("; ")}`)] : [];
  const said = JSON.stringify([problems, warnings, changes]);
  if (element.dataset.said === said) return;
  element.dataset.said = said;
  element.classList.toggle("faulty", problems.length > 0);
  element.querySelector(".remarks")?.replaceChildren(
    ...lines(problems, "Problem"),
    ...lines(warnings, "Warning"),
    ...lines(changes, "Disk"),
  );
}
