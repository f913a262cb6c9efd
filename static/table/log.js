// The log, and the message box under it.

import { readForm } from "./forms.js";
import { complain, openDialog } from "./panels.js";
import { send } from "./socket.js";

const MOST_KEPT = 400;
const log = document.getElementById("log");
const lastRoll = document.getElementById("last-roll");
const clock = new Intl.DateTimeFormat([], { hour: "2-digit", minute: "2-digit" });
let pinned = true;

export const cursor = () => log.lastElementChild?.id.replace("entry-", "") ?? "";

export function stampTimes(element) {
  for (const time of element.querySelectorAll("time:empty")) time.textContent = clock.format(new Date(time.dateTime));
}

function settle() {
  stampTimes(log);
  if (pinned) {
    while (log.childElementCount > MOST_KEPT) log.firstElementChild.remove();
    log.scrollTop = log.scrollHeight;
  }
  const roll = [...log.querySelectorAll(".roll:not(.struck)")].at(-1);
  const gist = roll?.querySelectorAll(".say:first-of-type, .verdict, .harm, .work:last-of-type");
  lastRoll.hidden = !roll;
  lastRoll.textContent = [...(gist ?? [])].map((line) => line.textContent.trim()).join(" · ");
}

/** Entries are known by id, so one that comes twice is shown once. */
export function receiveEntries(entries, fresh) {
  if (fresh) log.replaceChildren();
  for (const { id, html, amended } of entries) {
    const known = document.getElementById(`entry-${id}`);
    if (known) known.outerHTML = html;
    else if (!amended) {
      log.insertAdjacentHTML("beforeend", html);
      log.lastElementChild.classList.toggle("new", !fresh);
    }
  }
  settle();
}

log.addEventListener("scroll", () => {
  if (log.clientHeight) pinned = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
});
new ResizeObserver(() => pinned && (log.scrollTop = log.scrollHeight)).observe(log);
settle();

const chat = document.getElementById("chat");
const box = chat?.elements.text;
const HISTORY = `history ${location.pathname}`;
const history = JSON.parse(sessionStorage.getItem(HISTORY) ?? "[]");
const REACH = { "/gr": "You and the GM", "/br": "Only the GM", "/w": "A whisper" };
let recalled = history.length;

function showReach() {
  const reach = document.getElementById("reach");
  reach.textContent = REACH[box.value.trim().split(/\s/)[0].toLowerCase()] ?? "";
  reach.hidden = !reach.textContent;
  chat.elements.privacy.hidden = !reach.hidden;
}

chat?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const message = readForm(chat);
  if (!message.text.trim()) return;
  if (history.at(-1) !== message.text) history.push(message.text);
  recalled = history.length;
  sessionStorage.setItem(HISTORY, JSON.stringify(history.slice(-100)));
  box.value = "";
  pinned = true;
  showReach();
  try {
    const result = await send({ type: "say", ...message });
    if (result.opens) await openDialog(result.opens);
  } catch (refusal) {
    box.value ||= message.text;
    showReach();
    complain(refusal);
  }
});

box?.addEventListener("input", showReach);
box?.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  // A message half typed is never replaced by an old one.
  if (!step || (box.value && box.value !== history[recalled])) return;
  event.preventDefault();
  recalled = Math.max(0, Math.min(history.length, recalled + step));
  box.value = history[recalled] ?? "";
  showReach();
});
