// Keeps the odds beside a Roll button, and under the dice tray, in step with the form and the table.

import { hear, make, on, readForm } from "../../dom.js";
import { morph } from "../../live/panels.js";
import { ask } from "../../live/socket.js";

const PAUSE = 60;
const SLOT = "#odds, #tray-odds";

const shown = new WeakMap();
const opened = new WeakSet();
let due = false;
let asking = false;
let outdated = false;

/** @param {HTMLFormElement} form */
function oddsOf(form) {
  const { action, actor, request, character } = JSON.parse(form.dataset.command);
  const { inputs, text, speaker } = readForm(form);
  if (form.querySelector("[name=target]:invalid")) return Promise.reject(new Error("Pick a target."));
  if (form.id === "tray") return ask("tray_odds", { text, speaker });
  return request ? ask("asked_odds", { request, character, inputs }) : ask("odds", { action, actor, inputs });
}

/** @param {HTMLElement} slot @param {string} html */
function fill(slot, html) {
  if (html === shown.get(slot)) return;
  shown.set(slot, html);
  // A half-typed number takes the odds away for a moment, and they should come back as they were.
  const before = slot.querySelector("details");
  if (before) opened[before.open ? "add" : "delete"](slot);
  slot.hidden = !html;
  morph(slot, html);
  slot.querySelector("details")?.toggleAttribute("open", opened.has(slot));
}

// One question is out at a time, and none while the roll is, so that its card has the link to itself.
async function refresh() {
  const slot = document.querySelector(SLOT);
  const form = slot?.closest("form");
  outdated = asking;
  if (asking || !slot || !form || form.ariaBusy) return;
  asking = true;
  const html = await oddsOf(form).catch((refusal) => make("p", { className: "hint" }, refusal.message).outerHTML);
  asking = false;
  fill(slot, html);
  if (outdated) refresh();
}

async function refreshSoon() {
  if (due) return;
  due = true;
  await new Promise((resume) => setTimeout(resume, PAUSE));
  due = false;
  refresh();
}

for (const type of /** @type {const} */ (["input", "change", "click", "reset"]))
  on(type, `form:has(${SLOT})`, refreshSoon);
on("change", "form:has(#odds) [type=radio]", refresh); // a choice is whole at once, as typing is not
hear("table:answered", refreshSoon);
hear("table:drawn", (drawn) => drawn.querySelector(SLOT) && refresh());
hear("socket:push", refreshSoon);
