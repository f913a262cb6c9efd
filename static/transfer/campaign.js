// Importing a campaign on the home page.

import { find } from "../dom.js";
import { upload } from "../uploads.js";

const form = find("form#import-campaign");
const [picker, row, fault] = [find("input[type=file]", form), find(".row", form), find(".fault", form)];

picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  if (!file) return;
  const control = new AbortController();
  find("button", row).onclick = () => control.abort();
  form.closest("details")?.setAttribute("open", "");
  row.hidden = false;
  picker.disabled = fault.hidden = true;
  try {
    const token = find("input[name=csrfmiddlewaretoken]", form).value;
    const report = (/** @type {number} */ part) => (find("progress", row).value = part);
    const { table } = await upload({ url: form.action, token, file, report, signal: control.signal });
    location.assign(table);
  } catch (error) {
    fault.textContent = `${file.name}: ${error.message}`;
    fault.hidden = false;
  } finally {
    form.reset();
    picker.disabled = false;
    row.hidden = true;
  }
});
