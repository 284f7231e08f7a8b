/**
 * A button that appears under a finger must not take the tap that was meant for the last one.
 * A mouse or a key works it at once.
 */

const MOMENT = 500; // milliseconds

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
/** What was not yet ready when the last touch began. Null after a mouse. @type {Set<Element> | null} */
let unready = null;
/** @type {{target: Element, box: DOMRect} | undefined} */
let lastTouched;

/**
 * Says that `element` is new where it stands.
 * @param {HTMLElement} element
 */
export function appeared(element) {
  element.dataset.fresh = "";
  unready?.add(element);
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => delete element.dataset.fresh, MOMENT));
}

/**
 * Whether the touch in progress began too early to be meant for `element`.
 * @param {Element} element
 */
export function isStray(element) {
  return Boolean(unready?.has(element));
}

/**
 * A button that lay under the one just touched, or slid into its place, is new to the finger too.
 * @param {PointerEvent} event
 */
function noteUncovered({ target: inner, clientX: x, clientY: y }) {
  const target = /** @type {Element} */ (inner).closest("button");
  if (!target || !unready) return;
  const { target: last, box } = lastTouched ?? {};
  if (box && target !== last && x > box.left && x < box.right && y > box.top && y < box.bottom) {
    unready.add(target);
  } else {
    const touched = (lastTouched = { target, box: target.getBoundingClientRect() });
    setTimeout(() => lastTouched === touched && (lastTouched = undefined), MOMENT);
  }
}

addEventListener(
  "pointerdown",
  (event) => {
    unready = event.pointerType === "mouse" ? null : new Set(document.querySelectorAll("[data-fresh]"));
    noteUncovered(event);
  },
  { capture: true },
);
addEventListener(
  "click",
  (event) => {
    // A click with no count is from a keyboard or a screen reader.
    const button = event.detail && /** @type {Element} */ (event.target).closest("button");
    if (!button || !isStray(button)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
