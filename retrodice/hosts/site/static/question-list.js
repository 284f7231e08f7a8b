/** The question page's list: its changes, the way back from each, and the form in which it is kept. */

/**
 * @typedef {object} Row A question, which may be unfinished.
 * @property {string} text
 * @property {string[]} answers
 * @property {number[]} right the places of the right answers
 * @property {string} explanation
 * @property {string} category
 * @property {string} difficulty
 * @property {string} file "" unless the list holds several question files
 * @property {string} key_cell what its sheet gave as the right answer, if that named none
 * @property {[string, string][]} cells its sheet's other cells, each after its heading
 * @property {boolean} is_record
 * @property {string} problem what was wrong with it in its file. It stands until the row is changed
 * @property {Sheet} [sheet] the table that it came from: one object for all its rows, so kept once
 * @property {number} [record] its row there
 *
 * @typedef {{rows: unknown[], reading: object}} Sheet
 *
 * @typedef {object} Step Puts `rows` in the place of `count` rows, and names the quiz.
 * @property {string} label what the person did
 * @property {number} at
 * @property {number} count
 * @property {Row[]} rows
 * @property {string} name
 *
 * @typedef {{version: number, name: string, rows: Row[], undo: Step[], redo: Step[]}} Kept
 */

export const VERSION = 2;
export const NO_NAME = "quiz";
const MOST_STEPS = 500;

/**
 * @param {Partial<Row>} [given]
 * @returns {Row}
 */
export function newRow(given) {
  return {
    text: "", answers: ["", "", ""], right: [], explanation: "", category: "", difficulty: "",
    file: "", key_cell: "", cells: [], is_record: false, problem: "", ...given,
  };
}

/** @param {Row} row */
export function isBlank({ text, answers, explanation, key_cell, cells }) {
  return ![text, ...answers, explanation, key_cell, ...cells.map(([, cell]) => cell)].join("").trim();
}

export class QuestionList {
  /** @type {Kept} */
  kept;
  /** The field of the last step, while more typing there belongs to that step. */
  #typingIn = "";

  /** @param {any} kept as any release up to this one kept it */
  constructor(kept) {
    const empty = { version: VERSION, name: NO_NAME, rows: [newRow()], undo: [], redo: [] };
    this.kept = !kept ? empty : kept.version ? kept : fromFirstVersion(kept);
  }

  get rows() {
    return this.kept.rows;
  }

  get name() {
    return this.kept.name;
  }

  written() {
    return this.rows.filter((row) => !isBlank(row));
  }

  /**
   * @param {string} label
   * @param {number} at
   * @param {number} count
   * @param {Row[]} rows
   */
  replace(label, at, count, rows, name = this.name) {
    const left = rows.length || count < this.rows.length ? rows : [newRow()];
    this.#note(this.#take({ label, at, count, rows: left, name }));
  }

  /**
   * Changes a row in place.
   * @param {Row} row
   * @param {Partial<Row>} changes
   * @param {string} [field] where it was typed, if it was
   */
  edit(row, changes, field) {
    const at = this.rows.indexOf(row);
    const label = `the change to question ${at + 1}`;
    this.#note({ label, at, count: 1, rows: [{ ...row }], name: this.name }, field && `${at} ${field}`);
    Object.assign(row, { problem: "" }, changes);
  }

  /** @param {string} name */
  rename(name) {
    this.#note({ label: "the new name", at: 0, count: 0, rows: [], name: this.name }, "name");
    this.kept.name = name;
  }

  /**
   * Goes one step back or forward, and gives that step.
   * @param {"undo" | "redo"} way
   */
  go(way) {
    const step = this.kept[way].pop();
    if (step) this.kept[way === "undo" ? "redo" : "undo"].push(this.#take(step));
    this.#typingIn = "";
    return step;
  }

  /**
   * Gives the step that reverses it.
   * @param {Step} step
   * @returns {Step}
   */
  #take({ label, at, count, rows, name }) {
    const back = { label, at, count: rows.length, rows: this.rows.slice(at, at + count), name: this.name };
    this.kept.rows = this.rows.slice(0, at).concat(rows, this.rows.slice(at + count));
    this.kept.name = name;
    return back;
  }

  /** @param {Step} back */
  #note(back, field = "") {
    if (!field || field !== this.#typingIn) this.kept.undo = [...this.kept.undo, back].slice(-MOST_STEPS);
    this.kept.redo = [];
    this.#typingIn = field;
  }
}

/**
 * Release 1.1 gave every row a file, and could bring back the last rows that were removed.
 * @param {{name: string, rows: any[], removed: {at: number, rows: any[]}}} old
 * @returns {Kept}
 */
function fromFirstVersion({ name, rows, removed }) {
  const written = rows.filter(({ text, answers }) => [text, ...answers].join("").trim());
  const several = new Set(written.map(({ file }) => file)).size > 1;
  const renewed = (/** @type {any} */ { text, answers, correct, file, problem }) => {
    const right = Number.isInteger(correct) ? [correct] : [];
    const usual = answers.length ? { answers } : {};
    return newRow({ text, ...usual, right, file: several ? file : "", problem: right.length ? "" : problem });
  };
  const at = Math.min(removed.at, rows.length);
  const back = { label: "the removal", at, count: 0, rows: removed.rows.map(renewed), name };
  return { version: VERSION, name, rows: rows.map(renewed), undo: back.rows.length ? [back] : [], redo: [] };
}
