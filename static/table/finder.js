// The search box's list. table.js opens the box, so that nothing typed is lost while this loads.

import { find, hear, make, on } from "../dom.js";
import { closeDialog, dialog } from "../live/panels.js";
import { ask } from "../live/socket.js";

const styled = new Promise((ready) => {
  const href = new URL("finder.css", import.meta.url).href;
  document.head.append(make("link", { rel: "stylesheet", href, onload: ready, onerror: ready }));
});
const finder = find("dialog#finder");
const [box, list, status] = [find("input", finder), find("[role=listbox]", finder), find("[role=status]", finder)];
const LONGEST = 200;
let shown = /** @type {string | null} */ (null); // the words that the list is for
let asking = false;
let outdated = false; // the table has changed since it was asked for
let entered = false; // Enter was pressed ahead of the list

const typed = () => box.value.trim().slice(0, LONGEST);
const options = () => [...list.querySelectorAll("[role=option]")];
const selected = () => list.querySelector("[aria-selected=true]");

/** @param {HTMLElement | null | undefined} option */
function select(option) {
  selected()?.setAttribute("aria-selected", "false");
  option?.setAttribute("aria-selected", "true");
  if (option) box.setAttribute("aria-activedescendant", option.id);
  else box.removeAttribute("aria-activedescendant");
}

/** @param {string} words @param {string} html */
function show(words, html) {
  const [same, chosen] = [words === shown, selected()?.id];
  shown = words;
  list.innerHTML = html;
  list.hidden = !html;
  box.ariaExpanded = `${Boolean(html)}`;
  status.textContent = list.querySelector("[data-said]")?.dataset.said ?? "";
  // If what was chosen has gone meanwhile, Enter must not do something else in its place.
  select(same ? options().find(({ id }) => id === chosen) : words ? options()[0] : null);
  if (!same) list.scrollTop = 0;
}

/** One question is out at a time, so a slow link answers the latest words, and not every keystroke's. */
async function refresh() {
  if (asking) return;
  asking = true;
  list.ariaBusy = "true";
  while (finder.open && (outdated || shown !== typed())) {
    const [words, actor] = [typed(), document.querySelector("#actions [data-sheet]")?.dataset.sheet];
    outdated = false;
    try {
      const [html] = await Promise.all([ask("find", { words, actor }), styled]);
      if (finder.open) show(words, html);
    } catch (refusal) {
      show(words, "");
      status.textContent = /** @type {Error} */ (refusal).message;
    }
  }
  asking = false;
  list.ariaBusy = null;
  if (entered && finder.open) selected()?.click();
  entered = false;
}

export function begin() {
  [shown, entered] = [null, false];
  refresh();
}

/** @param {string} words were in the box when Enter was pressed, perhaps before this had loaded. */
export function enter(words) {
  if (words !== box.value || !finder.open) return;
  if (shown === typed()) return selected()?.click();
  entered = true;
  refresh();
}

box.addEventListener("input", () => {
  entered = false;
  refresh();
});

box.addEventListener("keydown", (event) => {
  const [step, all] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], options()];
  if (!step || event.isComposing || list.hidden) return;
  event.preventDefault();
  const at = all.findIndex((each) => each.matches("[aria-selected=true]"));
  select(all.at((Math.max(at, step < 0 ? 0 : -1) + step) % all.length));
  selected()?.scrollIntoView({ block: "nearest" });
});

list.addEventListener("mousedown", (event) => event.preventDefault()); // the caret stays in the box
on("click", "#finder", (_, { target }) => target === finder && finder.close());

// An option is the same button as anywhere else, so the box only has to get out of its way, before the map hears of it.
addEventListener(
  "click",
  ({ target }) => {
    const option = target.closest?.("#finder [role=option]");
    if (!option) return;
    if (option.dataset.why) {
      select(option);
      status.textContent = option.dataset.why;
      return;
    }
    finder.close();
    if (dialog.matches(":modal") && !option.matches("[data-opens], a")) closeDialog();
  },
  true,
);

hear("socket:push", ({ panels }) => {
  outdated ||= finder.open && Boolean(panels?.actions || panels?.banner);
  if (outdated) refresh();
});
