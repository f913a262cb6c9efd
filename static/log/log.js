// The log, and the message box under it.

import { find, hear, make, readForm, stampTimes } from "../dom.js";
import { complain, openDialog } from "../live/panels.js";
import { ask, send } from "../live/socket.js";

const MOST_KEPT = 400;
const GIST = ".say:first-of-type, .verdict, .harm, .harm ~ .say, .work:last-of-type, .waiting";
const EVENING_GAP = Number(find("[data-evening-gap]").dataset.eveningGap);
const [log, lastRoll, logTab] = [find("#log"), find("#last-roll"), find(".tabs [data-tab=log]")];
const QUICK = 120; // milliseconds in which an answer needs nothing to stand for it
const LANDING = 600;
/** What has been sent and has no card yet, oldest first. Its line joins the log once it is slow. @type {Set<HTMLElement>} */
const pending = new Set();
let pinned = true;
let whole = false; // it holds the campaign's first entry
let fetching = false;

export const cursor = () => [...log.querySelectorAll(".entry")].at(-1)?.id.replace("entry-", "") ?? "";

/** Puts a date after each long silence, and on top if `fromStart`. @param {Element} list @param {boolean} fromStart */
function markEvenings(list, fromStart) {
  let last = fromStart ? Infinity : NaN;
  for (const entry of list.querySelectorAll(".entry")) {
    const at = Date.parse(entry.dataset.at);
    if (Math.abs(at - last) >= EVENING_GAP && !entry.previousElementSibling?.matches(".evening")) {
      entry.before(make("p", { className: "evening" }, new Date(at).toLocaleDateString([], { dateStyle: "full" })));
    }
    last = at;
  }
}

async function fetchOlder() {
  const oldest = () => log.querySelector(".entry")?.id.replace("entry-", "");
  const before = oldest();
  if (whole || fetching || !before || !log.clientHeight || log.scrollTop > 300) return;
  fetching = true;
  const { cards, more } = await ask("log_page", { before }).finally(() => (fetching = false));
  // A fresh log may have taken this one's place meanwhile.
  if (before === oldest()) {
    const below = log.scrollHeight - log.scrollTop;
    log.insertAdjacentHTML("afterbegin", cards.reverse().join(""));
    whole = !more;
    stampTimes(log);
    markEvenings(log, whole);
    log.scrollTop = log.scrollHeight - below;
  }
  await fetchOlder();
}

/** @param {Element} roll */
function gistOf(roll) {
  if (roll.matches(".boxed")) return find(".prose", roll).textContent.trim();
  const card = /** @type {Element} */ (roll.cloneNode(true));
  for (const die of card.querySelectorAll(".die")) die.textContent = `[${die.textContent}]`;
  const plain = card.querySelectorAll(".work").length === 1 && !card.querySelector(".harm");
  const parts = card.querySelectorAll(plain ? "header b, .say, .work, .verdict, .waiting" : GIST);
  return [...parts].map((part) => part.textContent.trim()).join(" · ");
}

function settle() {
  stampTimes(log);
  while (pinned && log.childElementCount > MOST_KEPT) {
    log.children[0].remove();
    whole = false;
  }
  markEvenings(log, whole);
  if (pinned) log.scrollTop = log.scrollHeight;
  if (log.clientHeight) logTab.classList.remove("unread");
  fetchOlder().catch(complain);
  const last = [...log.querySelectorAll(".entry:is(.roll, .boxed):not(.struck), .entry:has(.waiting)")].at(-1);
  // What was read out takes much of a phone's screen, so it goes once play has moved on.
  const roll = last?.matches(".boxed:nth-last-child(n + 5)") ? undefined : last;
  const awaited = log.querySelector(".pending[data-kind=roll] p");
  lastRoll.classList.toggle("aloud", !awaited && Boolean(roll?.matches(".boxed")));
  lastRoll.classList.toggle("awaited", Boolean(awaited));
  lastRoll.hidden = !(awaited || roll);
  lastRoll.textContent = awaited ? `${awaited.textContent} · Rolling…` : roll ? gistOf(roll) : "";
}

/** @param {HTMLElement | undefined} line */
function drop(line) {
  if (line && pending.delete(line)) line.remove();
}

/**
 * Shows talk or a roll at the log's foot until its card or its refusal comes. The line is no entry, and is not read out.
 * @param {Promise<Result>} answer @param {"chat" | "roll"} kind @param {string} words
 * @param {string} [speaker] a character's id @param {() => unknown} [whenSlow]
 */
export function whilePending(answer, kind, words, speaker, whenSlow) {
  const voices = [...document.querySelectorAll("#voices option")].filter(({ value }) => !value || value === speaker);
  const [who = "", seat] = voices.map(({ text }) => text.replace(/^As /, "")).reverse();
  const state = make("i", {}, kind === "roll" ? "Rolling…" : "Sending…");
  const header = make("header", {}, make("b", {}, who), make("small", {}, seat ?? ""), state);
  const line = make("div", { className: "pending" }, header, make("p", {}, words));
  line.setAttribute("aria-hidden", "true");
  line.dataset.kind = kind;
  pending.add(line);
  setTimeout(() => {
    if (!pending.has(line)) return;
    log.append(line);
    whenSlow?.();
    settle();
  }, QUICK);
  return answer.finally(() => {
    const shown = line.isConnected;
    drop(line);
    if (shown) settle();
  });
}

/** Only dice that were not there before land, and only once. @param {Element} card @param {Element | null} before */
function land(card, before) {
  const had = before?.querySelectorAll(".die") ?? [];
  for (const [place, die] of card.querySelectorAll(".die").entries()) {
    if (had[place]?.textContent === die.textContent) continue;
    die.classList.add("landing");
    setTimeout(() => die.classList.remove("landing"), LANDING);
  }
}

/** Entries are known by id, so one that comes twice is shown once. @param {Card[]} entries */
export function receiveEntries(entries, fresh = false) {
  if (fresh) {
    log.replaceChildren(...log.querySelectorAll(".pending"));
    [whole, pinned] = [false, true];
  }
  for (const { id, html, amended, own } of entries) {
    const [known, foot] = [document.getElementById(`entry-${id}`), log.querySelector(".pending")];
    if (known) known.outerHTML = html;
    else if (amended) continue;
    else if (foot) foot.insertAdjacentHTML("beforebegin", html);
    else log.insertAdjacentHTML("beforeend", html);
    if (fresh) continue;
    const card = find(`#entry-${CSS.escape(id)}`);
    land(card, known);
    if (known) continue;
    const kind = card.matches(".roll, :has(.waiting)") ? "roll" : card.matches(".chat") ? "chat" : "";
    // Now, and not with the reply, which a slow or a lost line brings later.
    if (own) drop([...pending].find(({ dataset }) => dataset.kind === kind));
    // A roll shows above the action bar on every tab, and anything else would pass unnoticed.
    if (!log.clientHeight && kind !== "roll" && !card.hidden) logTab.classList.add("unread");
  }
  settle();
}

log.addEventListener("scroll", () => {
  if (log.clientHeight) pinned = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  fetchOlder().catch(complain);
});
new ResizeObserver(settle).observe(log);
queueMicrotask(settle); // it lays the page out, so the socket is opened first
hear("table:fetched", () => {
  for (const found of document.querySelectorAll("#log-search ~ #fetched")) markEvenings(found, true);
});

const [HISTORY, PRIVACY] = [`history ${location.pathname}`, `privacy ${location.pathname}`];
const REACH = new Map(Object.entries({ "/gr": "You and the GM", "/br": "Only the GM", "/w": "A whisper" }));

/** A spectator has none. @param {HTMLFormElement} chat */
function setUpChat(chat) {
  const [{ text: box, privacy }, reach] = [chat.elements, find("#reach")];
  const history = JSON.parse(sessionStorage.getItem(HISTORY) ?? "[]");
  let recalled = history.length;

  function showReach() {
    reach.textContent = REACH.get(box.value.trim().split(/\s/)[0].toLowerCase()) ?? "";
    reach.hidden = !reach.textContent;
    privacy.hidden = !reach.hidden;
  }

  chat.addEventListener("submit", async (event) => {
    event.preventDefault();
    const message = readForm(chat);
    box.focus();
    if (!message.text.trim()) return;
    if (history.at(-1) !== message.text) history.push(message.text);
    recalled = history.length;
    sessionStorage.setItem(HISTORY, JSON.stringify(history.slice(-100)));
    box.value = "";
    pinned = true;
    showReach();
    try {
      const [, roll, words] = message.text.trim().match(/^(?:\/(r|roll|gr|br)\s+|\/me\s+)?(.*)/is);
      const answer = send({ type: "say", ...message });
      const result = await whilePending(answer, roll ? "roll" : "chat", words, message.speaker);
      if (result.opens) await openDialog(result.opens);
    } catch (refusal) {
      box.value ||= message.text;
      showReach();
      complain(refusal);
    }
  });

  box.addEventListener("input", showReach);
  box.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    // A message half typed is never replaced by an old one.
    if (!step || (box.value && box.value !== history[recalled])) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(history.length, recalled + step));
    box.value = history[recalled] ?? "";
    showReach();
  });

  // A reload must not turn the next private message into a public one.
  privacy.value = sessionStorage.getItem(PRIVACY) ?? "public";
  privacy.addEventListener("change", () => sessionStorage.setItem(PRIVACY, privacy.value));
}

document.querySelectorAll("form#chat").forEach(setUpChat);
