// Writing a handout or a random table. What is typed is kept in this tab until it is saved or discarded.

import { announceEdit, edited, readForm } from "../table/forms.js";
import { complain, openDialog } from "../table/panels.js";
import { send } from "../table/socket.js";

const editor = () => document.getElementById("editor");
const draftKey = (form) => `draft ${location.pathname} ${form.dataset.saves}`;
const restored = new WeakSet();
const saving = new WeakSet();

document.addEventListener("table:drawn", () => {
  const form = editor();
  if (!form || restored.has(form)) return;
  restored.add(form);
  const draft = JSON.parse(sessionStorage.getItem(draftKey(form)));
  if (!draft) return;
  const { title, text } = form.elements;
  edited.set(text, draft.was);
  text.value = draft.text;
  if (draft.title === undefined) return;
  edited.set(title, title.defaultValue);
  title.value = draft.title;
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form || form !== editor()) return;
  const { title, ...draft } = readForm(form);
  sessionStorage.setItem(draftKey(form), JSON.stringify(edited.has(form.elements.title) ? { title, ...draft } : draft));
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-discards]")) sessionStorage.removeItem(draftKey(editor()));
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form !== editor()) return;
  event.preventDefault();
  if (saving.has(form)) return;
  saving.add(form);
  // Anything typed between sending and the answer would be in neither the draft nor the page.
  form.elements.text.readOnly = true;
  try {
    const { opens } = await send({ ...JSON.parse(form.dataset.saves), ...readForm(form) });
    sessionStorage.removeItem(draftKey(form));
    if (form.isConnected) await openDialog(opens);
  } catch (refusal) {
    complain(refusal);
  } finally {
    saving.delete(form);
    form.elements.text.readOnly = false;
  }
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id !== "illustration") return;
  target.reset();
  if (!detail.successful) return;
  const { text } = editor().elements;
  const at = edited.has(text) || text.selectionEnd ? text.selectionEnd : text.value.length;
  text.setRangeText(`${at ? "\n\n" : ""}${detail.xhr.responseText}\n\n`, at, at, "end");
  announceEdit(text);
});
