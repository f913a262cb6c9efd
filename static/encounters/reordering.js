// The GM drags a row of the turn order by its grip. “Move in the order”, under More, does the same by keyboard.

import { on } from "../dom.js";
import { complain } from "../live/panels.js";
import { send } from "../live/socket.js";

/** The row that one dropped at this height would go ahead of. @param {HTMLElement} row @param {number} y */
function rowBelow(row, y) {
  const others = [...(row.parentElement?.querySelectorAll("li") ?? [])].filter((each) => each !== row);
  return others.find((each) => each.getBoundingClientRect().top + each.offsetHeight / 2 > y);
}

on("pointerdown", "[data-grip]", (grip, { pointerId, clientY: start }) => {
  const [row, list] = [grip.closest("li"), grip.closest("ol")];
  if (!(row && list)) return;
  const dragging = new AbortController();
  const mark = (/** @type {Element | undefined} */ place) => {
    for (const each of [list, ...list.children]) each.classList.toggle("drop-here", each === place);
  };
  /** @param {PointerEvent} event */
  const move = ({ clientY }) => {
    row.style.translate = `0 ${clientY - start}px`;
    mark(rowBelow(row, clientY) ?? list);
  };
  /** @param {PointerEvent} event */
  const finish = ({ type, clientY }) => {
    dragging.abort();
    row.style.translate = "";
    mark(undefined);
    const below = rowBelow(row, clientY);
    if (type === "pointercancel" || below === (row.nextElementSibling ?? undefined)) return;
    const before = below?.querySelector("[data-grip]")?.dataset.grip ?? "";
    send({ type: "act", action: "reorder", actor: grip.dataset.grip, inputs: { before } }).catch(complain);
  };
  grip.setPointerCapture(pointerId);
  grip.addEventListener("pointermove", move, { signal: dragging.signal });
  grip.addEventListener("pointerup", finish, { signal: dragging.signal });
  grip.addEventListener("pointercancel", finish, { signal: dragging.signal });
});
