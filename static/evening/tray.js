// The dice tray's buttons write notation. The server reads it.

import { announceEdit } from "../table/forms.js";
import { complain, redrawDialog } from "../table/panels.js";
import { send } from "../table/socket.js";

/** Rewrite the sum, leaving a comparison or a comment after it as it is. */
function rewrite(box, change) {
  const [, sum, rest] = box.value.match(/^(.*?)(\s*(?:(?<!cs|ro|rr|[<>])[<>=≤≥#].*)?)$/i);
  box.value = change(sum.trim()) + rest;
  announceEdit(box);
}

function addDie(sum, die) {
  const same = new RegExp(`(^|\\+\\s*)(\\d*)${die}(?=\\s*([+−-]|$))`, "i");
  if (same.test(sum)) return sum.replace(same, (_, sign, count) => `${sign}${Number(count || 1) + 1}${die}`);
  return `${sum && `${sum} + `}1${die}`;
}

function addNumber(sum, step) {
  const [, rest, number = "0"] = sum.match(/^(.*?)((?:^|\s*[+−-])\s*\d+)?$/);
  const total = Number(number.replace(/\s/g, "").replace("−", "-")) + step;
  if (!total || !rest) return rest || String(total || "");
  return `${rest} ${total < 0 ? "-" : "+"} ${Math.abs(total)}`;
}

async function save(form) {
  const label = form.querySelector("#tray-label");
  const { speaker, text } = form.elements;
  await send({ type: "save_roll", character: speaker.value, label: label.value, text: text.value });
  label.value = "";
  label.closest("details").open = false;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#tray button");
  if (!button) return;
  const { die, plus, rolls, clears, keeps } = button.dataset;
  const box = button.form.elements.text;
  if (die) rewrite(box, (sum) => addDie(sum, die));
  else if (plus) rewrite(box, (sum) => addNumber(sum, Number(plus)));
  else if (keeps !== undefined) save(button.form).catch(complain);
  else if (rolls || clears !== undefined) {
    box.value = rolls ?? "";
    announceEdit(box);
    if (rolls) button.form.requestSubmit();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "tray-label") return;
  event.preventDefault();
  save(event.target.form).catch(complain);
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "tray-speaker") redrawDialog({ name: "tray", character: target.value }).catch(complain);
});
