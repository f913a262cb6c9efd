// The lines of monsters in a page: a figure for each one that is on screen, and its Place and Fight buttons.

import { find, fire, hear, make, on } from "../../dom.js";
import { closeDialog, complain, toast } from "../../live/panels.js";
import { ask, send } from "../../live/socket.js";

const LINE = ".monsters[data-roster]";
const MOST_AT_ONCE = 12; // as the server has it
const WHILE_WAITING = 300;
const AFTER_A_CHANGE = 1000; // so that a busy fight asks once a second at most

const watched = /** @type {Set<HTMLElement>} */ (new Set());
const onScreen = /** @type {Set<HTMLElement>} */ (new Set());
let figures = /** @type {Map<string, Peril>} */ (new Map()); // by roster, since the table last changed
let due = false;

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries)
    onScreen[isIntersecting ? "add" : "delete"](/** @type {HTMLElement} */ (target));
  refreshAfter(50);
});

/** @param {number} pause */
async function refreshAfter(pause) {
  if (due || !onScreen.size) return;
  due = true;
  await new Promise((resume) => setTimeout(resume, pause));
  const known = figures;
  const lacking = () => [...onScreen].map((line) => line.dataset.roster).filter((each) => !figures.has(each));
  const asked = document.hidden ? [] : [...new Set(lacking())].slice(0, MOST_AT_ONCE);
  if (asked.length) {
    const rosters = asked.map((each) => JSON.parse(each));
    const refused = (/** @type {Error} */ { message }) => asked.map(() => ({ text: message, tone: "" }));
    const answers = await ask("line_odds", { rosters }).catch(refused);
    for (const [index, answer] of answers.entries()) if (answer) known.set(asked[index], answer);
  }
  for (const line of onScreen) {
    const [button, figure] = [find(".peril", line), known.get(line.dataset.roster)];
    if (figure && button.textContent !== figure.text)
      [button.textContent, button.dataset.tone] = [figure.text, figure.tone];
  }
  due = false;
  if (lacking().length && !document.hidden) refreshAfter(WHILE_WAITING);
}

function forget() {
  figures = new Map();
  refreshAfter(AFTER_A_CHANGE);
}

function watch() {
  for (const line of watched) {
    if (line.isConnected) continue;
    watcher.unobserve(line);
    watched.delete(line);
    onScreen.delete(line);
  }
  for (const line of document.querySelectorAll(LINE)) {
    if (watched.has(line)) continue;
    if (!document.getElementById("monsters-styles"))
      document.head.append(make("link", { id: "monsters-styles", rel: "stylesheet", href: line.dataset.styles }));
    watched.add(line);
    if (line.querySelector(".peril")) watcher.observe(line);
  }
  refreshAfter(AFTER_A_CHANGE);
}

hear("table:drawn", watch);
hear("table:fetched", watch);
hear("socket:push", forget);
hear("table:answered", forget); // an edit to a creature may change nothing that is pushed
document.addEventListener("visibilitychange", () => refreshAfter(50));
watch();

on("click", `${LINE} button[value]`, async (button, event) => {
  if (button.ariaBusy || event.detail > 1) return; // a double tap would bring them twice
  const { roster, line } = /** @type {HTMLElement} */ (button.closest(LINE)).dataset;
  const command = { type: "place_line", roster: JSON.parse(roster), line, fight: button.value === "fight" };
  const askWhere = () => {
    closeDialog();
    fire("table:where", command);
  };
  if (!command.fight && document.querySelector("#scene_bar .scene-name")) return askWhere();
  button.ariaBusy = "true";
  await send(command).then(({ done, again }) => (again ? askWhere() : done && toast(done, "done")), complain);
  button.ariaBusy = null;
});
