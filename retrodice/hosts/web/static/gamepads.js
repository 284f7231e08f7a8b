/** Gamepads as keys, laid out as in the window. */

/** @typedef {{type: "unplug", pad: number}} UnplugMessage */

/** @type {Record<string, string>} */
const KEYS = { fire: "return", back: "escape", second: "space" };
/** @type {Record<number, string>} */
const STANDARD_BUTTONS = {
  0: "fire", 1: "second", 2: "second", 4: "fire", 5: "fire", 8: "back", 9: "back",
  12: "up", 13: "down", 14: "left", 15: "right",
};
/** For an arcade stick or a quiz buzzer. @type {Record<number, string>} */
const PLAIN_BUTTONS = { 0: "fire", 1: "second", 2: "back" };
const AXES = [["left", "right"], ["up", "down"]];
const PUSHED = 0.6, LET_GO = 0.4; // apart, so that a stick held near the line does not chatter
const FIRST_REPEAT = 400, NEXT_REPEAT = 100;

/** @param {(message: import("./keyboard.js").KeyMessage | UnplugMessage) => void} send */
export function watchGamepads(send) {
  /** Each place that is held, and when it next repeats. @type {Map<string, number>} */
  const held = new Map();
  /** The numbers of the pads at the last look. @type {number[]} */
  let plugged = [];

  const change = (/** @type {string} */ place, /** @type {boolean} */ down) => {
    const control = place.split("-")[1];
    send({ type: "key", key: KEYS[control] ?? control, place, down });
  };

  const poll = (/** @type {number} */ now) => {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    const pressed = new Set(pads.flatMap((pad) => pressedOn(pad, held)));
    for (const place of held.keys()) {
      if (!pressed.has(place) && held.delete(place)) change(place, false);
    }
    for (const place of pressed) {
      const due = held.get(place);
      if (due !== undefined && (now < due || place.split("-")[1] in KEYS)) continue;
      held.set(place, now + (due === undefined ? FIRST_REPEAT : NEXT_REPEAT));
      change(place, true);
    }
    const numbers = pads.map(({ index }) => index + 1);
    for (const pad of plugged) if (!numbers.includes(pad)) send({ type: "unplug", pad });
    plugged = numbers;
    if (plugged.length) requestAnimationFrame(poll);
  };

  const start = () => plugged.length || poll(performance.now());
  addEventListener("gamepadconnected", start);
  start();
}

/**
 * @param {Gamepad} pad
 * @param {Map<string, number>} held
 */
function pressedOn(pad, held) {
  const place = (/** @type {string} */ control) => `pad${pad.index + 1}-${control}`;
  const layout = pad.mapping === "standard" ? STANDARD_BUTTONS : PLAIN_BUTTONS;
  const buttons = pad.buttons.flatMap(({ pressed }, n) => (pressed && layout[n]) || []);
  const leans = AXES.flatMap((ends, axis) => {
    const end = ends[Number(pad.axes[axis] > 0)];
    return Math.abs(pad.axes[axis]) > (held.has(place(end)) ? LET_GO : PUSHED) ? end : [];
  });
  return [...buttons, ...leans].map(place);
}
