// What every script needs of a page: its elements, its events, and its forms read as messages.

/** For what the page always has. @type {<S extends string>(selector: S, within?: ParentNode) => Found<S>} */
export const find = (selector, within = document) => /** @type {any} */ (within.querySelector(selector));

/** @type {<T extends keyof Tags>(tag: T, properties: Partial<Tags[T]>, ...children: (Node | string)[]) => Tags[T]} */
export const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

/**
 * Handles an event in whatever matches `selector`, now or later.
 * @template {keyof DocumentEventMap} T @template {string} S @param {T} type @param {S} selector
 * @param {(element: Found<S> & { form: HTMLFormElement }, event: DocumentEventMap[T]) => unknown} handle
 */
export function on(type, selector, handle, capture = false) {
  const listener = (/** @type {any} */ event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  document.addEventListener(type, listener, capture);
}

/** @type {<N extends keyof Events>(name: N, ...detail: Events[N] extends void ? [] : [Events[N]]) => void} */
export const fire = (name, ...[detail]) => document.dispatchEvent(new CustomEvent(name, { detail }));

/** @type {<N extends keyof Events>(name: N, handle: (detail: Events[N], event: Event) => unknown) => void} */
export const hear = (name, handle) => addEventListener(name, (/** @type {any} */ e) => handle(e.detail, e), true);

/** @type {Intl.DateTimeFormat} */
let clock; // a first date format takes tens of milliseconds, which the socket should not wait for

/** Only the browser knows its time zone. @param {Element} element */
export function stampTimes(element) {
  clock ??= new Intl.DateTimeFormat([], { hour: "2-digit", minute: "2-digit" });
  for (const time of element.querySelectorAll("time[datetime]:empty")) {
    const at = new Date(time.dateTime);
    const date = "dated" in time.dataset ? `${at.toLocaleDateString([], { dateStyle: "medium" })}, ` : "";
    time.textContent = date + clock.format(at);
  }
}

/** Controls that are changed and not yet saved, each with its first value. @type {WeakMap<Element, string>} */
export const edited = new WeakMap();

/** @param {HTMLInputElement} control */
function read({ type, value, checked, dataset }) {
  if (type === "number") return value === "" ? null : Number(value);
  if ("faces" in dataset) return value.match(/[^\s,;+]+/g)?.map((face) => Number(face) || face) ?? null;
  return type === "checkbox" ? checked : value;
}

/**
 * `data-in="a.b"` nests a value, `data-list` gathers values of one name, and `data-was` adds the old text.
 * @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] @returns {Fields}
 */
export function readForm(form, submitter) {
  const fields = /** @type {Fields} */ ({});
  for (const control of /** @type {NodeListOf<Control>} */ (form.querySelectorAll("[name]"))) {
    if (control.disabled || (control.matches("button") && control !== submitter)) continue;
    const name = control.dataset.sentAs ?? control.name;
    let parent = fields;
    for (const key of control.dataset.in?.split(".") ?? []) parent = parent[key] ??= {};
    const ticked = control.checked || !["checkbox", "radio"].includes(control.type);
    if (control.matches("[data-list]")) {
      parent[name] ??= [];
      const value = control.matches("[data-whole]") ? Number(control.value) : control.value;
      // What is typed beside an Add button counts once the form is sent.
      if (ticked && (submitter || !control.matches("[data-addition]"))) parent[name].push(value);
    } else if (ticked || control.type === "checkbox") parent[name] = read(control);
    if (control.matches("[data-was]")) fields.was = edited.get(control) ?? control.defaultValue;
  }
  return { ...fields, ...JSON.parse(submitter?.dataset.fields ?? "{}") };
}

/** @param {Element} control */
export function announceEdit(control) {
  for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
}

/** @param {Control} edit */
function noteEdit(edit) {
  const group = edit.type === "radio" ? edit.form.querySelectorAll(`input[name="${CSS.escape(edit.name)}"]`) : [edit];
  for (const control of group) if (!edited.has(control)) edited.set(control, control.defaultValue);
}

on("input", "select, textarea, input", noteEdit, true);

on("click", "[data-step]", (button) => {
  const box = find("input", button.closest(".stepper") ?? button);
  box.stepUp(Number(button.dataset.step));
  announceEdit(box);
});

on("click", "[data-copies]", (button) => {
  // The clipboard API is missing on plain HTTP, and this works on both.
  button.parentElement?.querySelector("input, textarea")?.select();
  find("span", button).textContent = document.execCommand("copy") ? "Copied" : "Selected";
});
