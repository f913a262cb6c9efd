// The connection to the table. A command is kept until it is answered, and resent under the same id.

import { fire } from "../dom.js";

const PING_EVERY = 4000;
const PATIENCE = 10000; // for any sign of life after a ping
const SLOWEST_UPLOAD = 8; // characters a millisecond. A ping waits behind whatever was sent before it
const PIECE = 8192; // characters. A browser tells of nothing smaller than a message, so long ones come in pieces
const PORTION = { first: 48_000, most: 1_000_000, lasts: 700 }; // bytes of a long feed at a time, and milliseconds
const LARGEST = { characters: 2_000_000, bytes: 4 * 2 ** 20 }; // past these, the server cannot say which message it refuses
const FAILURES_TO_EXPLAIN = 3;
const LONGEST_WAIT = 4000;
const ROW = "<li ";
const SEAT_GONE = 4403;
const SEAT_CHANGED = 4409;

/** @type {Map<string, { text: string, resolve: Function, reject: Function, lasting: boolean }>} */
const waiting = new Map();
const pushedPanels = /** @type {Record<string, string>} */ ({});
let socket = /** @type {WebSocket | null} */ (null);
let live = false;
let givingUp = 0;
let everOpened = false;
let attempts = 0;
let retry = 0;
let pieces = "";
let portion = { size: PORTION.first, askedAt: 0 };
let greeting = /** @type {(() => Fields) | null} */ (null);

// crypto.randomUUID is missing on plain HTTP, which is how most home games run.
const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

const countCommands = () => [...waiting.values()].filter((each) => each.lasting).length;

/** @param {Message} message @param {boolean} lasting @returns {Promise<any>} */
function request(message, lasting) {
  const answer = new Promise((resolve, reject) => {
    const id = newId();
    const text = JSON.stringify({ ...message, id });
    if (text.length > LARGEST.characters || new Blob([text]).size > LARGEST.bytes) {
      throw new Error("That is too long to send. It is still here, so shorten it.");
    }
    waiting.set(id, { text, resolve, reject, lasting });
    if (live) socket?.send(text);
    else fire("socket:waiting", countCommands());
  });
  fire("socket:asked", answer);
  return answer;
}

/** Send a command. It rejects with a `Refusal`. @param {Message} command @returns {Promise<Result>} */
export const send = (command) => request(command, true);

/** Send something that changes nothing and has an answer: a query, or opening a dialog. @param {Message} message */
export const fetchReply = (message) => request(message, false);

/** Nothing that is sent later waits for its answer. @type {<N extends keyof Answers>(name: N, fields: Fields) => Promise<Answers[N]>} */
export const ask = (name, fields) => fetchReply({ ...fields, type: "ask", name, aside: true });

/** Send something passing, which is dropped if the line is down. @param {Message} message */
export const tell = (message) => live && socket?.send(JSON.stringify(message));

/** A long panel comes by rows: a new row's HTML, or an old one's place in the last push. @param {Fields} panels */
function rebuild(panels) {
  for (const [name, rows] of Object.entries(panels)) {
    if (Array.isArray(rows)) {
      const had = pushedPanels[name].split(ROW);
      panels[name] = rows.map((row) => (typeof row === "number" ? had[row] : row)).join(ROW);
    }
    pushedPanels[name] = panels[name];
  }
}

/** One at a time, and as large as the link carries in a moment, so that a roll never waits long behind one. */
async function fetchPortion() {
  if (portion.askedAt) return;
  const asked = Object.assign(portion, { askedAt: performance.now() });
  const owed = await fetchReply({ type: "more", portion: asked.size });
  const size = Math.round((asked.size * PORTION.lasts) / (performance.now() - asked.askedAt + 1));
  portion = { size: Math.min(Math.max(size, PORTION.first), PORTION.most), askedAt: 0 };
  if (owed) fetchPortion();
}

/** @param {MessageEvent<string>} event */
function receive({ data }) {
  stopWaiting();
  if (data[0] !== "{") {
    pieces += data.slice(1);
    if (data[0] === "+") return;
    [data, pieces] = [pieces, ""];
  }
  const message = JSON.parse(data);
  if (message.type === "relay") return fire("socket:relay", message);
  if (message.type === "push") {
    rebuild(message.panels ?? {});
    fire("socket:push", message);
    if (!("fresh_log" in message)) return;
    becomeLive();
    return Object.values(message.feeds ?? {}).some(({ left }) => left) && fetchPortion();
  }
  const asked = waiting.get(message.id);
  waiting.delete(message.id);
  if (message.ok) asked?.resolve(message.result);
  else asked?.reject(Object.assign(new Error(message.reason), message));
}

function becomeLive() {
  live = true;
  attempts = 0;
  for (const { text } of waiting.values()) socket?.send(text);
  fire("socket:status", "Live");
  fire("socket:waiting", 0);
}

function lose(code = 0) {
  if (!socket) return;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  socket = null;
  live = false;
  stopWaiting();
  if (code === SEAT_GONE || code === SEAT_CHANGED) {
    waiting.clear();
    fire("socket:status", "Closed");
    return location.reload();
  }
  fire("socket:status", "Reconnecting");
  fire("socket:waiting", countCommands());
  if (!everOpened && attempts >= FAILURES_TO_EXPLAIN) explainBlock();
  retry = setTimeout(open, Math.min(LONGEST_WAIT, 200 * 2 ** attempts++) * (0.5 + Math.random() / 2));
}

async function explainBlock() {
  const site = await fetch("/healthz").catch(() => null);
  if (site?.ok && !everOpened) fire("socket:blocked");
}

function greet() {
  if (!greeting || socket?.readyState !== WebSocket.OPEN) return;
  const piece = socket.extensions ? PIECE * 6 : PIECE; // each is compressed by itself, and a longer one better
  socket.send(JSON.stringify({ type: "hello", piece, portion: PORTION.first, ...greeting() }));
}

function open() {
  clearTimeout(retry);
  if (socket) return;
  pieces = "";
  awaitLife();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}socket/${location.search}`);
  socket.onopen = () => {
    everOpened = true;
    greet();
  };
  socket.onmessage = receive;
  socket.onclose = ({ code }) => lose(code);
}

// A hidden tab's timers may run once a minute, so silence proves nothing unless something was asked.
function awaitLife() {
  const unanswered = [...waiting.values()].reduce((sum, { text }) => sum + text.length, 0);
  givingUp ||= setTimeout(lose, PATIENCE + unanswered / SLOWEST_UPLOAD);
}

function stopWaiting() {
  clearTimeout(givingUp);
  givingUp = 0;
}

// Sent while the table is still arriving, too, or the server would give up on a slow link.
function ping() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ type: "ping", id: "ping" }));
  awaitLife();
}

/** @param {() => Fields} hello gives the log's cursor, and what this tab is looking at, for each greeting. */
export function connect(hello) {
  greeting = hello;
  greet();
  addEventListener("offline", () => lose());
  addEventListener("online", open);
  document.addEventListener("visibilitychange", () => document.hidden || (socket ? ping() : open()));
  addEventListener("beforeunload", (event) => !live && countCommands() && event.preventDefault());
}

// The handshake takes two round trips, so it goes on while the rest of the page arrives.
open();
setInterval(ping, PING_EVERY);
