// The emblem picker: searching it, and moving through it with the arrow keys as one tab stop.

import { find, hear, on } from "../../dom.js";

const all = () => [...document.querySelectorAll(".emblems button")];
const shown = () => all().filter((each) => !each.hidden);

/** @param {HTMLElement | undefined} stop */
function tabTo(stop) {
  for (const each of all()) each.tabIndex = each === stop ? 0 : -1;
}

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** One whose own name was typed comes before those that it only suggests. */
function best() {
  const typed = find(".emblems input").value.trim().toLowerCase();
  const named = (/** @type {HTMLElement} */ each) => each.textContent.toLowerCase();
  const found = shown();
  return found.find((each) => named(each) === typed) ?? found.find((each) => named(each).startsWith(typed)) ?? found[0];
}

function search() {
  const wanted = wordsOf(find(".emblems input").value);
  for (const each of all()) {
    const words = wordsOf(`${each.textContent} ${each.dataset.words}`);
    each.hidden = !wanted.every((start) => words.some((word) => word.startsWith(start)));
  }
  const first = best();
  const found = first ? `${shown().length} found. Enter picks ${first.textContent}.` : "No emblem matches.";
  find(".emblems [role=status]").textContent = wanted.length ? found : "";
  tabTo(first);
}

/** The nearest in the first row that is not its own. @param {HTMLElement} from @param {HTMLElement[]} onwards */
function inNextRow(from, onwards) {
  const top = onwards.find((each) => each.offsetTop !== from.offsetTop)?.offsetTop;
  const aside = (/** @type {HTMLElement} */ each) => Math.abs(each.offsetLeft - from.offsetLeft);
  return onwards.filter((each) => each.offsetTop === top).sort((one, other) => aside(one) - aside(other))[0];
}

on("input", ".emblems input", search);
on("focusin", ".emblems button", tabTo);

on("keydown", ".emblems input", (box, event) => {
  if (event.key === "ArrowDown") best()?.focus();
  else if (event.key === "Enter" && box.value.trim() && !event.isComposing) best()?.click();
  else return;
  event.preventDefault();
});

on("keydown", ".emblems button", (button, event) => {
  const buttons = shown();
  const place = buttons.indexOf(button);
  const [before, after] = [buttons.slice(0, place).reverse(), buttons.slice(place + 1)];
  const next = {
    ArrowLeft: before[0],
    ArrowRight: after[0],
    ArrowUp: inNextRow(button, before) ?? find(".emblems input"),
    ArrowDown: inNextRow(button, after),
    Home: buttons[0],
    End: buttons.at(-1),
  }[event.key];
  if (next) event.preventDefault();
  next?.focus();
});

hear("table:drawn", (drawn) => {
  if (!drawn.querySelector(".emblems button:not([tabindex])")) return;
  search();
  if (matchMedia("(pointer: coarse)").matches) best()?.focus(); // or the keyboard would cover them
});
