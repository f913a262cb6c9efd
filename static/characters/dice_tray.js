// The dice tray's buttons write notation. The server reads it.

import { announceEdit, find, on } from "../dom.js";
import { complain } from "../live/panels.js";
import { send } from "../live/socket.js";

// A label, a name, a die, a modifier's condition, a condition that may be an explosion's, or what ends the sum.
const PARTS =
  /\[[^\]]*\]|@[^-−+*×/÷\s<>=≤≥#()[]+|d\(?(?<die>\d+|%|f)|(?:cs|ro|rr|ir|ie|tl?)\s*[<>=≤≥]=?|[!x][<>=≤≥]=?\s*(?<face>\d+)|(?<end>[<>=≤≥#])/gi;

/**
 * Where the final comparison or the comment starts. `3d6!>=5` has neither, but no d6 explodes on a 10.
 * @param {string} text
 */
function endOfSum(text) {
  let highest = 0;
  for (const { index, groups = {} } of text.matchAll(PARTS)) {
    if (groups.end) return index;
    if (Number(groups.face) > highest) return index + 1;
    if (groups.die) highest = { "%": 100, f: 1, F: 1 }[groups.die] ?? Number(groups.die);
  }
  return text.length;
}

/** A space keeps a comparison on the total. @param {Control} box @param {(sum: string) => string} change */
function rewrite(box, change) {
  const end = endOfSum(box.value);
  box.value = `${change(box.value.slice(0, end).trim())} ${box.value.slice(end)}`.trim();
  announceEdit(box);
}

/** @param {string} sum @param {string} die */
function addDie(sum, die) {
  const same = new RegExp(`(^|\\+\\s*)(\\d*)${die}(?=\\s*([+−-]|$))`, "i");
  if (same.test(sum)) return sum.replace(same, (_, sign, count) => `${sign}${Number(count || 1) + 1}${die}`);
  return `${sum && `${sum} + `}1${die}`;
}

/** @param {string} sum @param {number} step */
function addNumber(sum, step) {
  // The minus of `4dFro-1` or `d6 * -1` starts no bonus.
  const hasBonus = !/(ro|rr|cs|min|max|[*×/÷<>=≤≥]\s*)[−-]\s*\d+$/i.test(sum);
  const [, rest, number = "0"] = (hasBonus && sum.match(/^(.*?)((?:^|\s*[+−-])\s*\d+)?$/)) || [sum, sum];
  const total = Number(number.replace(/\s/g, "").replace("−", "-")) + step;
  if (!total || !rest) return rest || String(total || "");
  return `${rest} ${total < 0 ? "-" : "+"} ${Math.abs(total)}`;
}

/** @param {HTMLFormElement} form */
async function save(form) {
  const [label, { speaker, text }] = [find("input#tray-label"), form.elements];
  await send({ type: "save_roll", character: speaker.value, label: label.value, text: text.value });
  label.value = "";
  label.closest("details")?.removeAttribute("open");
}

on("click", "#tray button", ({ dataset: { die, name, plus, rolls, clears, keeps }, form }) => {
  const box = form.elements.text;
  if (die) rewrite(box, (sum) => addDie(sum, die));
  else if (name) rewrite(box, (sum) => `${sum && `${sum} + `}${name}`);
  else if (plus) rewrite(box, (sum) => addNumber(sum, Number(plus)));
  else if (keeps !== undefined) save(form).catch(complain);
  else if (rolls || clears !== undefined) {
    box.value = rolls ?? "";
    announceEdit(box);
    if (rolls) form.requestSubmit();
  }
});

on("keydown", "#tray-label", ({ form }, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  save(form).catch(complain);
});
