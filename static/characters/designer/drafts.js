// What is typed in a designer's form stays in this tab until it is saved or cancelled, wherever the GM goes meanwhile.

import { edited, hear, on } from "../../dom.js";
import { dialog } from "../../live/panels.js";

const keyOf = (/** @type {string} */ form) => `design ${location.pathname} ${form}`;

/** Only the controls that were changed, by id, so that the rest follow the design. @returns {Fields} */
const draftOf = (/** @type {string} */ form) => JSON.parse(sessionStorage.getItem(keyOf(form)) ?? "{}");

function markUnsaved() {
  for (const each of dialog.querySelectorAll("#designer :is(form.editor, [id$='-row'])")) {
    each.classList.toggle("unsaved", keyOf(each.id.replace(/-row$/, "-form")) in sessionStorage);
  }
}

/** @param {HTMLFormElement} form */
export function forgetDraft(form) {
  sessionStorage.removeItem(keyOf(form.id));
  markUnsaved();
}

on("input", "#designer form.editor :is(input, select)", (/** @type {any} */ { form, id, type, checked, value }) => {
  const draft = { ...draftOf(form.id), [id]: type === "checkbox" ? checked : value };
  sessionStorage.setItem(keyOf(form.id), JSON.stringify(draft));
  markUnsaved();
});

hear("table:drawn", () => {
  for (const form of dialog.querySelectorAll("#designer form.editor")) {
    for (const [id, typed] of Object.entries(draftOf(form.id))) {
      const control = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
      if (!control || edited.has(control)) continue;
      edited.set(control, control.defaultValue);
      Object.assign(control, { [typeof typed === "boolean" ? "checked" : "value"]: typed });
    }
  }
  markUnsaved();
});
