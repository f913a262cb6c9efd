// A hit, a heal or a miss, shown for a moment on its token, or else on its row and card. Loaded with the first one.

import { make } from "../../dom.js";
import { root } from "../../live/panels.js";
import { STILL } from "./camera.js";

const [LASTS, SHAKES, APART] = [1600, 360, 450]; // milliseconds. Those of one character come one after another

/** @param {BattleMap} map @param {Cue[]} cues */
export function showCues(map, cues) {
  const counts = new Map();
  for (const cue of document.hidden ? [] : cues) {
    const place = counts.get(cue[0]) ?? 0;
    counts.set(cue[0], place + 1);
    setTimeout(() => show(map, cue, place), place * APART);
  }
}

/** @param {BattleMap} map @param {Cue} cue @param {number} place */
function show(map, [character, sort, amount], place) {
  const text = { harm: amount ? `−${amount}` : "No damage", heal: `+${amount}`, miss: "Miss" }[sort];
  const label = () => make("span", { className: `cue cue-${amount ? sort : "miss"}`, ariaHidden: "true" }, text);
  const token = map.all("token").find((each) => each.character === character);
  const { view } = map.camera;
  if (token && map.camera.shows(token.at) && view.clientWidth && getComputedStyle(view).visibility === "visible") {
    follow(label(), view, place, () => map.tokens.buttons.get(token.id));
    if (sort === "harm" && amount && !STILL.matches) shake(map, token.id);
    return;
  }
  for (const where of [".person", ".portrait-card"]) {
    follow(label(), root, place, () => {
      const face = root.querySelector(`${where}[data-sheet="${CSS.escape(character)}"] .face`);
      const { x = -1, y = -1, width = 0 } = face?.getBoundingClientRect() ?? {};
      return face?.contains(document.elementFromPoint(x + width / 2, y + width / 2)) ? face : undefined;
    });
  }
}

/** Keeps a label on something that may move, or go. @param {HTMLElement} label @param {HTMLElement} within @param {number} place @param {() => Element | undefined} anchor */
function follow(label, within, place, anchor) {
  within.append(label);
  setTimeout(() => label.remove(), LASTS);
  (function keepUp() {
    const [box, origin] = [anchor()?.getBoundingClientRect(), within.getBoundingClientRect()];
    label.hidden = !box;
    if (box) {
      label.style.left = `${box.x + box.width / 2 - origin.x}px`;
      label.style.top = `${box.y + box.height / 3 - origin.y + (STILL.matches ? 26 * place : 0)}px`;
    }
    if (label.isConnected) requestAnimationFrame(keepUp);
  })();
}

/** @param {BattleMap} map @param {string} id */
function shake(map, id, start = performance.now()) {
  const left = 1 - (performance.now() - start) / SHAKES;
  map.repaint();
  if (left <= 0) return void map.tokens.shaken.delete(id);
  map.tokens.shaken.set(id, 0.12 * left * Math.sin(left * 6 * Math.PI));
  requestAnimationFrame(() => shake(map, id, start));
}
