// The journal or the library, beside the table. It stays open through play, a lost line and a reload, and remembers the way back.

import { announceEdit, find, fire, hear, make, on } from "../dom.js";
import { closeDialog, complain, hydrate, IN_JOURNAL, inTurn, journal, morph, root } from "../live/panels.js";
import { fetchReply, tell } from "../live/socket.js";
import { aimAt, scrolled } from "./reader.js";

const styled = new Promise((ready) => {
  const href = new URL("journal.css", import.meta.url).href;
  document.head.append(make("link", { rel: "stylesheet", href, onload: ready, onerror: ready }));
});
const INDEX = { name: "handouts" };
const PASSING = /_editor|_folder|_import/; // forms, which Back steps over
/** @type {{ about: About, top: number }[]} */
const trail = [];
const unfolded = new Set();
let opened = /** @type {About | null} */ (null);
let [search, tabBefore] = ["", "stage"];

const subject = (/** @type {About | null} */ about) => JSON.stringify({ ...about, heading: 0, find: 0, clashed: 0 });

/** @param {About} about @param {number} [top] where it was scrolled to, if it is being returned to */
async function draw(about, top) {
  await styled;
  const html = await fetchReply({ ...about, type: "open", in: "journal" });
  const [was, same] = [opened, subject(about) === subject(opened)];
  if (was && top === undefined && !PASSING.test(was.name) && (!same || about.heading)) {
    trail.push({ about: was, top: scrolled() });
  }
  opened = about;
  if (about.name === INDEX.name && top === undefined) search = about.search ?? search;
  sessionStorage[IN_JOURNAL] = JSON.stringify({ ...about, clashed: undefined });
  if (journal.hidden && root.dataset.tab !== "journal") tabBefore = root.dataset.tab;
  journal.hidden = false;
  if (same) morph(journal, html);
  else {
    journal.innerHTML = html;
    for (const folder of journal.querySelectorAll("details[id]")) folder.open ||= unfolded.has(folder.id);
    hydrate(journal).then(searchAgain);
  }
  journal.ariaLabel = find(".journal-head", journal).dataset.of;
  journal.classList.toggle("has-trail", trail.length > 0);
  aimAt(about, top);
}

function searchAgain() {
  const box = journal.querySelector("input#page-search");
  if (box && search) announceEdit(Object.assign(box, { value: search }));
}

/** @param {About} about */
export async function openInJournal(about) {
  await inTurn(() => draw(about));
  closeDialog();
  fire("table:tab", "journal");
  journal.querySelector("h2")?.focus({ preventScroll: true });
}

/** After a reload or a lost line. */
export function resume() {
  const about = JSON.parse(sessionStorage[IN_JOURNAL]);
  inTurn(() => draw(about, opened ? scrolled() : undefined).catch(() => draw(INDEX, 0))).catch(() => {});
}

async function goBack() {
  const { about, top } = trail.pop() ?? { about: INDEX, top: 0 };
  if (about !== INDEX && subject(about) === subject(opened) && top === scrolled()) return goBack();
  await inTurn(() => draw(about, top)).catch((error) => (about === INDEX ? complain(error) : goBack()));
  journal.querySelector("h2")?.focus({ preventScroll: true });
}

function close() {
  opened = null;
  trail.length = 0;
  sessionStorage.removeItem(IN_JOURNAL);
  journal.hidden = true;
  journal.replaceChildren();
  tell({ type: "open", in: "journal" });
  fire("table:drawn", journal);
  fire("table:tab", tabBefore);
  root.querySelector("[data-key=h]")?.focus();
}

on("click", "[data-journal=back]", goBack);
on("click", "[data-journal=close]", close);
on("input", "input#page-search", ({ value }) => (search = value));
on("toggle", "#journal .folders details", ({ id, open }) => (open ? unfolded.add(id) : unfolded.delete(id)), true);
// The server sends nothing for a page that has been deleted, or is no longer shared.
hear("table:drawn", (drawn) => drawn === journal && opened && !journal.firstElementChild && resume());
