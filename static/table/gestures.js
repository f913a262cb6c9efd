// One gesture does one thing, and shows it: the second half of a double click is dropped, and stray typing goes to the message box.

import { hear, on } from "../dom.js";

const PAUSE = 400; // milliseconds in which a press at the same spot is the same gesture
const NEAR = 24; // pixels
const ACTS = `[data-command], [data-opens], [data-dismiss], [data-does=go], [data-does=join], [data-sends], [data-rolls],
  [data-shows], form[data-command] button:not([type=button])`;
const FIELD = "textarea, select, input:not([type=checkbox], [type=radio], [type=submit])";

let last = { x: NaN, y: NaN, control: /** @type {Element | null} */ (null), at: -Infinity };
let lastWasTyped = false;

/** The screen has just changed in answer to the last press, so whatever is now under the finger is new. */
export const answered = () => (last.at = performance.now());

/** Whether a press is the second of a double one. Anything may have moved there meanwhile. @param {MouseEvent} event */
export function repeats({ detail, clientX, clientY, target }, pointed = detail > 0) {
  const same = pointed ? Math.hypot(clientX - last.x, clientY - last.y) < NEAR : last.control?.contains(target);
  return same && performance.now() - last.at < PAUSE;
}

/** @param {HTMLElement} target @param {MouseEvent} event */
function guard(target, event) {
  if (!event.isTrusted) return;
  if (repeats(event)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const control = target.closest("button")?.matches(ACTS) ? target.closest("button") : null;
  const [x, y] = control && event.detail ? [event.clientX, event.clientY] : [NaN, NaN];
  last = { x, y, control, at: performance.now() };
  // The button is about to become someone else's, and a stray Space or Enter would press that.
  if (event.detail) control?.blur();
}

on("click", "*", guard, true);

let pressed = /** @type {HTMLElement | null} */ (null);

/** @param {HTMLElement} button */
function notePress(button) {
  pressed = button;
  setTimeout(() => (pressed = null));
}

// Whichever module handles a press, the button shows that it was taken until what it sent is answered.
on("click", "button", notePress, true);
hear("socket:asked", async (answer) => {
  const button = pressed;
  button?.toggleAttribute("data-taken", true);
  await answer.catch(() => {});
  button?.removeAttribute("data-taken");
});

/**
 * @param {(key: string) => boolean} shortcut gets a letter or digit pressed with Alt, and says whether it took it.
 * @param {() => void} toBox puts the caret in the message box.
 */
export function watchKeys(shortcut, toBox) {
  on("keydown", "*", (target, event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (key === "Shift") return;
    last.x = NaN; // the next click is a gesture of its own, whatever is answered meanwhile
    // A space presses a button, unless it is the next thing that someone types.
    const pressing = key === " " && (!lastWasTyped || target.matches("input"));
    lastWasTyped = key.length === 1 && !(pressing || ctrlKey || metaKey || altKey);
    if (target.matches(FIELD)) return;
    if (key === "Enter" && event.repeat) event.preventDefault();
    // By its place, since Alt makes a Mac's keys type other characters.
    const place = altKey && !ctrlKey && event.code.match(/^(?:Key|Digit)(.)$/)?.[1];
    if (place && shortcut(place.toLowerCase())) event.preventDefault();
    if (!lastWasTyped || event.defaultPrevented) return;
    if (!document.querySelector(":modal")) return toBox();
    event.preventDefault();
    target.blur();
  });
  addEventListener("pointerdown", () => (lastWasTyped = false));
}
