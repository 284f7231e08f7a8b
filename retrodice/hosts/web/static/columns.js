/** Asking what a table's columns hold: its first rows, with a menu over each column. */

import { choices, openDialog } from "./ask.js";
import { make } from "./dom.js";

/**
 * @typedef {{headings: string[], rows: string[][], roles: string[]}} Sample
 * @typedef {{columns: string[], correct: string | null}} Reading the reader's options of those names
 */

const ROLES = {
  question: "Question", answer: "An answer", correct: "Right answer", wrong: "Wrong answer",
  explanation: "Explanation", category: "Category", difficulty: "Difficulty", skip: "Not used",
};
const KEY_FORMS = {
  "": "whichever fits", letter: "a letter: A is first", number: "a number: 1 is first",
  index: "a number: 0 is first", text: "the answer itself",
};
const LONGEST_CELL = 80;

/**
 * Null if the person cancels.
 * @param {string} name the file's
 * @param {Sample} sample
 * @param {string} [trouble] why the file could not be read as it is
 * @returns {Promise<Reading | null>}
 */
export async function askColumns(name, { headings, rows, roles }, trouble = "") {
  const menus = roles.map((role, at) => {
    const menu = menuOf(ROLES, role);
    menu.ariaLabel = `Column ${at + 1}`;
    return menu;
  });
  const keyForm = menuOf(KEY_FORMS, "");
  const line = (/** @type {string[]} */ cells, className = "") =>
    make("tr", { className }, ...roles.map((_, at) => make("td", { dir: "auto" }, shortened(cells[at]))));
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...menus.map((menu) => make("th", {}, menu)))),
    make("tbody", {}, ...(headings.some(Boolean) ? [line(headings, "headings")] : []), ...rows.map((row) => line(row))),
  );
  const lacking = make("p", { className: "problem", role: "status" });
  const buttons = choices(["Read it", "Cancel"]);
  const check = () => {
    lacking.textContent = whatLacks(menus.map(({ value }) => value));
    buttons.children[0].toggleAttribute("disabled", Boolean(lacking.textContent));
    menus.forEach(({ value }, at) => {
      for (const row of table.rows) row.cells[at].dataset.role = value;
    });
  };
  check();
  table.addEventListener("change", check);
  const { dialog, closed } = openDialog(
    `What is in each column of ${name}?`,
    make("p", { className: "trouble" }, trouble),
    make("div", { className: "sample" }, table),
    make("label", {}, "The right answer is given as ", keyForm),
    lacking,
    buttons,
  );
  dialog.classList.add("column-menus");
  if ((await closed) !== "Read it") return null;
  return { columns: menus.map(({ value }) => value), correct: keyForm.value || null };
}

/**
 * @param {Record<string, string>} labels
 * @param {string} chosen
 */
function menuOf(labels, chosen) {
  const options = Object.entries(labels).map(([value, label]) =>
    make("option", { value, selected: value === chosen }, label),
  );
  return make("select", {}, ...options);
}

function shortened(cell = "") {
  const letters = [...cell.slice(0, LONGEST_CELL * 2)];
  return letters.length > LONGEST_CELL ? `${letters.slice(0, LONGEST_CELL).join("")}...` : cell;
}

/** @param {string[]} roles */
function whatLacks(roles) {
  if (roles.filter((role) => role === "question").length !== 1) return "Choose one column as the question.";
  return roles.includes("correct") || roles.includes("answer") ? "" : "Choose the column of right answers.";
}
