/** Key events as a key (what was typed) and a place (what a US keyboard has there). */

/** @typedef {{type: "key", key: string, place: string, down: boolean}} KeyMessage */

/** @type {Record<string, string>} */
const PLACES = {
  Enter: "return", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/",
  ShiftLeft: "lshift", ControlLeft: "lctrl", AltLeft: "lalt",
  ShiftRight: "rshift", ControlRight: "rctrl", AltRight: "ralt",
  NumpadDivide: "kp/", NumpadMultiply: "kp*", NumpadSubtract: "kp-", NumpadAdd: "kp+",
  NumpadDecimal: "kp.", NumpadEnter: "kpenter",
};
const NAMED =
  /^(?:Arrow)?(Up|Down|Left|Right|Escape|Tab|Backspace|Delete|Home|End|PageUp|PageDown|Insert|F\d|F1[0-2])$/;
/** @type {Record<string, string>} */
const KEYS = { " ": "space", Enter: "return", Shift: "shift", Control: "ctrl", Alt: "alt" };

/** @param {string} code */
function placeOf(code) {
  const plain = (/^(?:Key|Digit|(?=Space))(\w+)$/.exec(code) ?? NAMED.exec(code))?.[1];
  const keypad = /^Numpad(\d)$/.exec(code)?.[1];
  return PLACES[code] ?? plain?.toLowerCase() ?? (keypad ? `kp${keypad}` : "other");
}

/**
 * @param {string} typed
 * @param {string} place
 */
function keyOf(typed, place) {
  // A dead key only changes the next letter, and must type nothing into a name.
  if (typed === "Dead") return place === "`" ? place : "shift";
  const character = /^[^\p{C}\p{Z}]$/u.test(typed) ? typed : undefined;
  return KEYS[typed] ?? character ?? NAMED.exec(typed)?.[1].toLowerCase();
}

/**
 * Shift+Tab, F5 and shortcuts stay the browser's.
 * @param {HTMLElement} element
 * @param {(message: KeyMessage) => void} send
 */
export function watchKeyboard(element, send) {
  /** @type {Map<string, KeyMessage>} */
  const held = new Map();
  const release = (/** @type {string} */ code) => {
    const press = held.get(code);
    if (press) send({ ...press, down: false });
    held.delete(code);
  };
  element.addEventListener("keydown", (event) => {
    const place = placeOf(event.code);
    const key = keyOf(event.key, place);
    const shortcut = event.metaKey || (event.ctrlKey !== event.altKey && !/ctrl|alt/.test(place));
    if (!key || (shortcut && !event.getModifierState("AltGraph"))) return;
    if (key === "f5" || (key === "tab" && event.shiftKey)) return;
    event.preventDefault();
    // A repeat is the same key again, even if Shift has changed meanwhile.
    const press = held.get(event.code) ?? { type: "key", key, place, down: true };
    if (event.repeat && !held.has(event.code)) return; // pressed before the game had the focus
    held.set(event.code, press);
    send(press);
  });
  element.addEventListener("keyup", (event) => release(event.code));
  element.addEventListener("blur", () => [...held.keys()].forEach(release));
}
