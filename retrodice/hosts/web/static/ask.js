/** Questions in a dialog. Unlike `confirm()`, it does not stop the page while it waits. */

import { make } from "./dom.js";
import { appeared } from "./taps.js";

/**
 * Shows a dialog until a button of its form, or Escape, closes it.
 * @param {string} title
 * @param {(Node | string)[]} content
 */
export function openDialog(title, ...content) {
  const form = make("form", { method: "dialog" }, make("h2", {}, title), ...content);
  const dialog = make("dialog", { className: "card", ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelectorAll("button").forEach(appeared);
  /** The value of the button that closed it, or "". @type {Promise<string>} */
  const closed = new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
  return { dialog, form, closed };
}

/**
 * A dialog's buttons. The first is the chief one.
 * @param {string[]} labels
 */
export function choices(labels) {
  const buttons = labels.map((label) => make("button", { value: label }, label));
  buttons[0].className = "primary";
  return make("div", { className: "choices" }, ...buttons);
}

/**
 * The label that was chosen, or null for Escape. The last has the focus, so make it the safe one.
 * @param {string} question
 * @param {string[]} labels
 */
export async function ask(question, labels, detail = "") {
  const row = choices(labels);
  row.lastElementChild?.setAttribute("autofocus", "");
  return (await openDialog(question, make("p", {}, detail), row).closed) || null;
}
