// Putting the server's HTML on the page without disturbing anyone's typing: panels, the dialog, the toast.

import { edited, find, fire, hear, on } from "../dom.js";
import { fetchReply, tell } from "./socket.js";

export const root = find("#table");
export const dialog = find("dialog#dialog");
export const journal = find("#journal");
export const IN_JOURNAL = `journal ${location.pathname}${location.search}`; // what is open there, in session storage
const BESIDE = /^(handout|page_|random_table|library$|tables$)/;
const toastBox = find("#toast");
/** Forms of the action bar that were fetched ahead, by `formKey`. @type {Map<string, string>} */
export const formsAhead = new Map();
export const formKey = (/** @type {About} */ { name, action, actor, ...rest }) =>
  JSON.stringify([name, action, actor, rest]);
let toastTimer = 0;
let opened = /** @type {About | null} */ (null);
let opener = root;
let queue = /** @type {Promise<unknown>} */ (Promise.resolve());

const callbacks = {
  /** @param {Element} old @param {Element} fresh */
  beforeNodeMorphed(old, fresh) {
    if (old.matches?.(".order > li, .cast > li")) return !old.isEqualNode(fresh);
    // What is inside a `data-self-drawn` element belongs to its module.
    return !(old.matches?.("[data-self-drawn]") || (edited.has(old) && old.matches("textarea")));
  },
  /** @param {string} name @param {Element} element */
  beforeAttributeUpdated(name, element) {
    const typed = edited.has(element.closest("select") ?? element);
    return (
      !["open", "aria-busy", "data-taken"].includes(name) && !(typed && ["value", "checked", "selected"].includes(name))
    );
  },
};

// A modal dialog covers everything outside it, so while one is open the toast lives inside.
function placeToast() {
  const home = dialog.matches(":modal") ? dialog : root;
  if (toastBox.parentElement !== home) home.append(toastBox);
}

const hideToast = () => (toastBox.hidden = true);

/** @param {string} text */
export function toast(text, kind = "refusal") {
  placeToast();
  Object.assign(toastBox, { hidden: false, className: kind, textContent: text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, 3000 + text.length * 50);
}

export const complain = (/** @type {Error} */ error) => toast(error.message);

/** A `data-module` and htmx load when they are first needed, so the table opens without. @param {HTMLElement} element */
export async function hydrate(element) {
  const needs = [...element.querySelectorAll("[data-module], [hx-post], [hx-get]")];
  const modules = new Set(needs.map((each) => each.dataset.module ?? "../htmx.js"));
  const loading = Promise.all([...modules].map((each) => import(each)));
  await loading.catch(() => toast("Part of this page did not load. Reload it."));
  fire("table:drawn", element);
}

/** @param {HTMLElement} element @param {string} html */
export function morph(element, html) {
  if (element === dialog && !(html && opened)) return closeDialog();
  if (element === dialog) root.append(toastBox);
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", callbacks });
  placeToast();
  hydrate(element);
}

/** The server keeps live what it was asked for last, so each request waits until the one before is on the page. @param {() => Promise<void>} work */
export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** @param {About} about */
export async function openDialog(about) {
  if (BESIDE.test(about.name)) return (await import("../journal/panel.js")).openInJournal(about);
  return inTurn(() => showDialog(about));
}

/** @param {About} about */
async function showDialog(about) {
  const ahead = formsAhead.get(formKey(about));
  const html = ahead ?? (await fetchReply({ ...about, type: "open" }));
  opened = about;
  if (ahead) refreshDialog();
  if (!dialog.open) opener = /** @type {HTMLElement} */ (document.activeElement);
  dialog.close();
  dialog.innerHTML = html;
  // A docked form leaves the map and the log within reach.
  if (dialog.querySelector("[data-docked]")) dialog.show();
  else dialog.showModal();
  placeToast();
  dialog.querySelector("[autofocus], [data-docked] :is(input[type=radio], .primary)")?.focus({ preventScroll: true });
  dialog.scrollTop = 0;
  dialog.querySelector("[data-sought]")?.scrollIntoView({ block: "center" });
  hydrate(dialog);
}

/** Draw the open dialog again with other fields. After a lost connection, call it with none. */
export async function redrawDialog(about = opened) {
  if (!opened) return;
  opened = about;
  await inTurn(async () => {
    if (opened !== about) return; // a slow link draws the latest form, and not every keystroke's
    const html = await fetchReply({ ...about, type: "open" });
    if (opened === about) morph(dialog, html);
  });
}

/** Has the server draw the dialog and keep it live, or else say why it cannot be open. */
function refreshDialog() {
  const about = opened;
  redrawDialog().catch((refusal) => {
    if (opened !== about) return;
    closeDialog();
    complain(refusal);
  });
}

export function closeDialog() {
  if (!opened) return;
  opened = null;
  dialog.close();
  dialog.replaceChildren();
  placeToast();
  tell({ type: "open" });
  const back = opener.isConnected && !opener.closest("[hidden]") ? opener : root.querySelector("#actions button");
  back?.focus({ preventScroll: true });
  fire("table:drawn", dialog);
}

/** Closes a docked form while its answer is on the way. What it returns brings the form back, as it was filled in. */
export function setAside() {
  const [about, form] = [opened, [...dialog.childNodes]];
  closeDialog();
  return () => {
    if (opened) return;
    opened = about;
    dialog.replaceChildren(...form);
    dialog.show();
    dialog.querySelector(".primary")?.focus({ preventScroll: true });
    redrawDialog().catch(closeDialog);
  };
}

dialog.addEventListener("close", () => dialog.open || closeDialog());
on("click", "[data-dismiss]", closeDialog);
on("click", "#toast", hideToast);
on("change", "select[data-reopens]", ({ dataset, value }) => {
  if (opened) redrawDialog({ ...opened, [dataset.reopens]: value }).catch(complain);
});
hear("table:answered", ({ refusal }) => !refusal && toastBox.matches(".refusal") && hideToast());
hear("table:dismiss", closeDialog);
hear("table:complaint", (words) => toast(words));
