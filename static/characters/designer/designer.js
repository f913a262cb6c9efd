// The designer's forms open in place, take names by a tap, and show a refusal beside what was typed.

import { announceEdit, find, hear, on, readForm } from "../../dom.js";
import { complain, dialog, openDialog, redrawDialog, toast } from "../../live/panels.js";
import { forgetDraft } from "./drafts.js";

let lastFormula = /** @type {HTMLInputElement | null} */ (null);

/** Draws the dialog again, and focuses the first of `selectors` that it then has. @param {Fields} about @param {string[]} selectors */
async function show(about, ...selectors) {
  await redrawDialog({ name: "design", ...about }).catch(complain);
  const control = selectors.map((each) => dialog.querySelector(each)).find(Boolean);
  control?.closest("form")?.scrollIntoView({ block: "nearest" });
  control?.focus();
}

const openTab = () => find(".design-tabs [aria-pressed=true]", dialog);

on("click", "#designer [data-shows]", (button) => {
  const row = button.form?.dataset.row;
  if (row) forgetDraft(button.form); // it is that form’s Cancel
  show(JSON.parse(button.dataset.shows), row ? `#${row}` : "form[data-row] input");
});

hear("table:answered", ({ element, refusal }) => {
  const form = element.closest("form.editor");
  for (const each of dialog.querySelectorAll(".editor .fault")) each.textContent = "";
  if (form && !refusal && element.matches("form, .danger")) forgetDraft(form);
  if (!(form && dialog.querySelector("#designer"))) return;
  if (refusal) {
    find(".fault", form).textContent = refusal.message;
    find(".fault", form).scrollIntoView({ block: "nearest" });
  } else if (form.id === "add-fields") {
    const { section, kind } = readForm(form);
    show({ adding_to: section, adding: kind }, "#add-labels");
  } else if (element.id && element !== form) {
    redrawDialog().then(() => document.getElementById(element.id)?.focus(), complain); // a row that moves loses the focus
  } else if (form.dataset.row) {
    show(JSON.parse(openTab().dataset.opens), `#${form.dataset.row}`, `#${openTab().id}`);
  }
});

on("focusin", "#designer input[data-formula]", (box) => (lastFormula = box));
on("mousedown", "[data-inserts]", (_, event) => event.preventDefault()); // so that a phone's keyboard stays up

on("click", "[data-inserts]", ({ form, textContent }) => {
  const box = lastFormula && form.contains(lastFormula) ? lastFormula : find("input[data-formula]", form);
  const end = box.value.length;
  const [from, to] = box === lastFormula ? [box.selectionStart ?? end, box.selectionEnd ?? end] : [end, end];
  const [before, name] = [box.value.slice(0, from), textContent ?? ""];
  // A name that has been begun is finished, and one that follows a term is added to it.
  const [begun = "", target = "", letters = ""] = before.match(/@(target\.)?([\p{L}\p{N}_]*)$/iu) ?? [];
  const finishes = begun && name.slice(1).startsWith(letters.toLowerCase()) && begun !== name;
  if (finishes) box.setRangeText(`@${target}${name.slice(1)}`, from - begun.length, to, "end");
  else box.setRangeText((/[\p{L}\p{N})\]]$/u.test(before) ? " + " : "") + name, from, to, "end");
  announceEdit(box);
  box.focus();
});

on("click", ".band [data-clears]", (button) => {
  const boxes = [...(button.parentElement?.querySelectorAll("input") ?? [])];
  boxes[0].focus();
  for (const box of boxes) {
    box.value = "";
    announceEdit(box);
  }
});

hear("design:imported", () => {
  openDialog({ name: "design" }).then(() => toast("The design is imported.", "done"), complain);
});
