// Importing a campaign on the home page.

import { upload } from "../uploads.js";

const form = document.getElementById("import-campaign");
const picker = form.querySelector("[type=file]");
const bar = form.querySelector("progress");
const fault = form.querySelector(".fault");

picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (!file) return;
  const control = new AbortController();
  bar.nextElementSibling.onclick = () => control.abort();
  bar.parentElement.hidden = false;
  picker.disabled = fault.hidden = true;
  try {
    const token = form.elements.csrfmiddlewaretoken.value;
    const report = (part) => (bar.value = part);
    const { table } = await upload({ url: form.action, token, file, report, signal: control.signal });
    location.assign(table);
  } catch (error) {
    fault.textContent = `${file.name}: ${error.message}`;
    fault.hidden = false;
  } finally {
    form.reset();
    picker.disabled = false;
    bar.parentElement.hidden = true;
  }
});
