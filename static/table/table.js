// The table page: what each data- attribute does, and where each push goes.

import { edited, find, fire, hear, make, on, readForm } from "../dom.js";
import {
  closeDialog,
  complain,
  dialog,
  formKey,
  formsAhead,
  IN_JOURNAL,
  journal,
  morph,
  openDialog,
  redrawDialog,
  root,
  setAside,
  toast,
} from "../live/panels.js";
import { ask, connect, fetchReply, send, tell } from "../live/socket.js";
import { cursor, receiveEntries, whilePending } from "../log/log.js";
import { answered, watchKeys } from "./gestures.js";

const HINTED = `hinted ${root.dataset.role}`;
const AHEAD = { pause: 100, apart: 2000 }; // milliseconds before forms are fetched, and between two fetches
const sheet = find("#sheet");
const finder = find("dialog#finder");
const focus = { actor: "", sheet: "", voice: "" };
const busy = new WeakSet();
const meter = { due: false, asking: false };
const ahead = { bar: "", timer: 0, at: -Infinity };
let holder = find(".turn").dataset.holder;

/** @param {Partial<typeof focus>} at */
const look = (at) => tell({ type: "focus", ...Object.assign(focus, at) });

function closeSheet() {
  look({ sheet: "" });
  morph(sheet, "");
}

/** @param {string} name */
function showTab(name) {
  root.dataset.tab = name;
  for (const tab of root.querySelectorAll(".tabs button")) tab.ariaPressed = `${tab.dataset.tab === name}`;
}

/** Folds a side panel away or back, on this device. @param {string} name @param {boolean} away */
function fold(name, away) {
  root.classList.toggle(`without-${name}`, away);
  find(`[data-folds=${name}]`).ariaPressed = `${!away}`;
  localStorage[`folded ${name}`] = away ? "yes" : "";
}

function followTurn() {
  const [turn, announcer] = [find(".turn"), find("#announcer")];
  const yours = turn.matches(".yours");
  document.title = `${yours ? "▶ Your turn · " : ""}${turn.dataset.title}`;
  root.classList.toggle("your-turn", yours);
  if (announcer.textContent !== turn.textContent) announcer.textContent = turn.textContent;
  if (turn.dataset.holder === holder) return;
  if (yours && localStorage.sound === "on") import("./sound.js").then(({ chime }) => chime());
  if (focus.actor) look({ actor: "" });
  holder = turn.dataset.holder;
}

/** The GM's meter. A figure that is under way is waited for, or quick rounds would never show one. */
async function refreshMeter() {
  meter.due = true;
  if (meter.asking) return;
  meter.asking = true;
  while (meter.due) {
    const button = root.querySelector("#meter");
    if (!button) break;
    meter.due = false;
    button.classList.add("stale");
    const run = Math.random().toString(36).slice(2, 14);
    let reading = null;
    while (!reading) {
      await new Promise((resume) => setTimeout(resume, 400));
      const failed = (/** @type {Error} */ { message }) => ({ win: null, text: "No figure", why: message });
      if (!document.hidden) reading = await ask("meter", { run }).catch(failed);
    }
    [find("b", button).textContent, find("meter", button).value] = [reading.text, reading.win ?? 0];
    find("small", button).textContent = reading.why || "How deadly is this?";
    button.classList.toggle("stale", meter.due);
  }
  meter.asking = false;
}

let asking = false;
let overtaken = false;

/** The GM's suggestion stays until the next is ready, and fades if that is slow to come. */
async function suggest() {
  const box = root.querySelector("#suggestion");
  if (!box) return;
  const { about } = find("#next-turn").dataset;
  box.classList.toggle("outdated", box.dataset.about !== about);
  overtaken = asking;
  if (asking) return;
  asking = true;
  const html = await ask("suggestion", {}).catch(() => "");
  asking = false;
  if (overtaken) return suggest();
  morph(box, html);
  box.dataset.about = about;
  box.classList.remove("outdated");
}

/** Keeps the bar's forms at hand. They go when the bar changes, and are renewed when its actor moves. @param {Things} things */
function fetchFormsAhead(things = {}) {
  const bar = root.querySelector("#actions [data-edition]");
  const { actor, edition } = bar?.dataset ?? {};
  const now = [actor, edition, bar?.textContent].join();
  if (now !== ahead.bar) formsAhead.clear();
  else if (!Object.values(things).some((each) => "character" in each && each.character === actor)) return;
  ahead.bar = now;
  if (!actor || ahead.timer) return;
  const wait = Math.max(AHEAD.pause, ahead.at + AHEAD.apart - performance.now());
  ahead.timer = setTimeout(async () => {
    Object.assign(ahead, { timer: 0, at: performance.now() });
    const [asked, actor] = [ahead.bar, root.querySelector("#actions [data-edition]")?.dataset.actor];
    const forms = actor ? await ask("forms", { actor }).catch(() => ({})) : {};
    if (asked !== ahead.bar) return;
    for (const [action, html] of Object.entries(forms)) formsAhead.set(formKey({ name: "offer", action, actor }), html);
  }, wait);
}

// The table opens without the odds' script and style, which are fetched at the first sign of a hand.
function fetchOddsAhead() {
  if (root.dataset.role === "spectator" || document.head.querySelector("[rel=prefetch]")) return;
  const address = (/** @type {string} */ file) => new URL(`../encounters/odds/${file}`, import.meta.url).href;
  document.head.append(
    make("link", { rel: "modulepreload", href: address("odds.js") }),
    make("link", { rel: "prefetch", href: address("odds.css") }),
  );
}

for (const type of ["pointermove", "pointerdown", "keydown"])
  addEventListener(type, fetchOddsAhead, { once: true, capture: true });

/** A control does one thing at a time, and shows that it is waiting. @param {HTMLElement} control @param {Function} work */
async function whileBusy(control, work) {
  if (busy.has(control) || (control.dataset.confirm && !confirm(control.dataset.confirm))) return;
  busy.add(control);
  control.ariaBusy = "true";
  await work().catch(complain);
  busy.delete(control);
  control.ariaBusy = null;
  answered();
}

/** Sends a button's or a form's command. @param {HTMLElement} element */
async function run(element, fields = {}) {
  const form = element instanceof HTMLFormElement ? element : null;
  const controls = /** @type {Control[]} */ ([...(form?.elements ?? [])]);
  const sent = controls.map((control) => control.value);
  const within = dialog.contains(element) && dialog.firstElementChild;
  const command = { ...JSON.parse(element.dataset.command), ...fields };
  const roll = command.type === "roll" ? command.text : element.dataset.rolling;
  let bringBack = () => {};
  const stepAside = () => {
    if (form?.matches("#dialog [data-docked]")) bringBack = setAside();
  };
  // A form that is done with is not redrawn in the push that brings its card.
  const closing = form?.matches("#dialog [data-docked][data-closes]");
  if (closing) tell({ type: "open" });
  const answer = roll ? whilePending(send(command), "roll", roll, command.speaker, stepAside) : send(command);
  const result = await answer.catch((refusal) => {
    if (closing && form?.isConnected) redrawDialog().catch(closeDialog);
    bringBack();
    const choices = controls.every((each) => each.matches("fieldset, select, [type=checkbox], [type=radio]"));
    if (choices && form?.matches("[data-autosave]")) {
      for (const control of controls) edited.delete(control);
      form.reset();
    }
    fire("table:answered", { element, fields, refusal });
    throw refusal;
  });
  fire("table:answered", { element, fields });
  for (const [index, control] of controls.entries()) {
    if (control.value !== sent[index]) edited.set(control, sent[index]);
    else if (edited.delete(control) && control.matches("textarea")) control.defaultValue = control.value;
  }
  const stillOpen = within && dialog.contains(within);
  if (stillOpen && element.matches("[data-closes]")) closeDialog();
  else if (stillOpen && element.matches("form:not([data-autosave])")) await redrawDialog();
  const done = element.dataset.done ?? result.done;
  if (done) toast(done, "done");
  if (result.opens) await openDialog(result.opens);
  const { again, hint, skip } = result;
  if (again) fire("table:where", { ...JSON.parse(element.dataset.command), ...again, hint, skip });
}

/** @param {HTMLElement} button */
async function open({ dataset }) {
  const about = JSON.parse(dataset.opens);
  if (about.name !== "builder") return openDialog(about);
  return (await import("../characters/builder/builder.js")).openBuilder(about, "seeded" in dataset);
}

on("click", "button[data-command]", (button) => whileBusy(button, () => run(button)));
on("click", "button[data-opens]", (button) => whileBusy(button, () => open(button)));
on("click", "button[data-barred]", ({ dataset }) => toast(dataset.barred));

on("click", "button[data-sheet]", ({ dataset }) => {
  if (!dataset.sheet) return closeSheet();
  look({ sheet: dataset.sheet });
  fetchReply({ type: "ping" }); // answered after the sheet, so the button waits for that
});

on("click", "[data-folds]", ({ dataset, ariaPressed }) => fold(dataset.folds, ariaPressed === "true"));

on("click", "button[data-tab]", ({ dataset }) => {
  showTab(dataset.tab);
  if (dataset.tab === "log") fold("log", false);
  closeSheet();
  if (dataset.tab === "journal" && journal.hidden) openDialog({ name: "handouts" }).catch(complain);
});

on("dragover", "[data-backdrop-to]", (zone, event) => {
  if (zone.classList.toggle("dropping", event.dataTransfer?.types.includes("Files"))) event.preventDefault();
});
on("dragleave", "[data-backdrop-to]", (zone) => zone.classList.remove("dropping"));
on("drop", "[data-backdrop-to]", (zone, event) => {
  const [file] = event.dataTransfer?.files ?? [];
  event.preventDefault();
  zone.classList.remove("dropping");
  if (file) import("./backdrop.js").then((it) => it.sendBackdrop(zone.dataset.backdropTo, file)).catch(complain);
});

on("click", "[data-learnt]", () => (localStorage[HINTED] = find("#first-hint").hidden = true));

on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  const fields = readForm(form, event.submitter);
  if (!form.matches("[data-asks-where]")) return whileBusy(form, () => run(form, fields));
  fire("table:where", { ...JSON.parse(form.dataset.command), ...fields });
  closeDialog();
});

on("change", "form[data-autosave]", (form) => form.requestSubmit());
on("change", ":has(> .chosen-row)", (field) => {
  find(".chosen-row", field).textContent = find(":checked", field).dataset.about ?? "";
});
on("change", "#voices select", ({ value }) => look({ voice: value }));
on("change", "select[data-focus]", (choice) => {
  edited.delete(choice);
  look({ [choice.dataset.focus]: choice.value });
});

/** One promise for all, since two imports of a module may finish in either order. @type {Promise<typeof import("./finder.js")>} */
let finding;

/** The box is on the page already, so it takes typing while its list loads. */
function openFinder() {
  if (finder.open) return find("input", finder).select();
  find("form", finder).reset();
  find("#finds").hidden = true;
  finder.showModal();
  finding ??= import("./finder.js");
  finding.then(
    ({ begin }) => begin(),
    () => (find("[role=status]", finder).textContent = "Search did not load. Reload the page."),
  );
}

on("click", "[data-finds]", openFinder);
on("click", "#finder form button", () => finder.close());
on("submit", "#finder form", (form, event) => {
  event.preventDefault();
  const { value } = find("input", form);
  finding.then(({ enter }) => enter(value));
});

on("keydown", "*", (target, event) => {
  const typing = target.matches("input, textarea");
  if (event.key?.toLowerCase() === "k" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey) {
    event.preventDefault();
    return openFinder();
  }
  if (finder.open) return;
  if (event.key === "Escape") return dialog.open ? closeDialog() : typing ? target.blur() : look({ sheet: "" });
  if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || dialog.open || typing) return;
  event.preventDefault();
  if (!event.repeat) root.querySelector(`[data-history=${event.shiftKey ? "redo" : "undo"}]`)?.click();
});

/** A shortcut only ever opens something. An action with no form gets the focus, and waits. @param {string} key */
function shortcut(key) {
  const offer = root.querySelectorAll("#actions .offer")[Number(key) - 1];
  const control = dialog.open || finder.open ? null : (offer ?? root.querySelector(`[data-key="${CSS.escape(key)}"]`));
  control?.focus();
  if (control && !control.dataset.command) control.click();
  return Boolean(control);
}

watchKeys(shortcut, () => {
  const box = root.querySelector("#chat input");
  if (box) fire("table:tab", "log");
  if (box) fold("log", false);
  box?.focus();
});

hear("table:scene", () => document.activeElement?.matches("textarea, input:not(dialog *)") || showTab("stage"));
hear("table:tab", (name) => {
  showTab(name);
  if (find(".tabs").offsetParent) closeSheet(); // where there are tabs, a sheet lies over them all
});
hear("table:look", ({ sheet }) => look({ sheet }));

hear("socket:push", ({ panels = {}, feeds, log, fresh_log: fresh }) => {
  const sheetBefore = sheet.firstElementChild?.id;
  for (const [id, html] of Object.entries(panels)) {
    const panel = document.getElementById(id);
    if (panel) morph(panel, html);
  }
  if (sheet.firstElementChild?.id !== sheetBefore) {
    sheet.scrollTop = 0;
    sheet.querySelector("h2")?.focus();
  }
  if (log || fresh) receiveEntries(log ?? [], fresh);
  if (panels.banner) followTurn();
  fetchFormsAhead(feeds?.battle_map?.set);
  if (panels.meter_edition) refreshMeter();
  if (feeds || Object.keys(panels).length) suggest();
});

hear("socket:status", (status) => {
  find("#connection").textContent = find("#connection").dataset.status = status;
  if (status !== "Live") {
    ahead.bar = "";
    return formsAhead.clear();
  }
  find("#blocked").hidden = true;
  look({});
  redrawDialog().catch(closeDialog);
  const handout = new URLSearchParams(location.hash.slice(1)).get("page");
  if (handout) {
    history.replaceState(null, "", location.pathname + location.search); // or a reload would go back to it
    openDialog({ name: "handout", handout }).catch(complain);
  } else if (sessionStorage[IN_JOURNAL]) import("../journal/panel.js").then(({ resume }) => resume());
});

hear("socket:blocked", () => (find("#blocked").hidden = false));

hear("socket:waiting", (count) => {
  find("#outbox").hidden = !count;
  find("#outbox").textContent = `${count} waiting, to be sent once you are back online`;
});

// Only a phone has a home screen, and the table opens with one request fewer elsewhere.
const manifest = make("link", { rel: "manifest", href: root.dataset.manifest });
if (matchMedia("(pointer: coarse)").matches) document.head.append(manifest);
root.querySelector("#first-hint")?.toggleAttribute("hidden", HINTED in localStorage);
for (const { dataset } of root.querySelectorAll("[data-folds]"))
  fold(dataset.folds, Boolean(localStorage[`folded ${dataset.folds}`]));
showTab(root.querySelector(".scene-name") || root.dataset.role === "spectator" ? "stage" : "log");
followTurn();
connect(() => ({ cursor: cursor(), ...focus }));
