// Sends a picture that the GM has dropped, to be the backdrop.

import { root, toast } from "../live/panels.js";

const MOST_MB = 20;

/** @param {string} address @param {File} file */
export async function sendBackdrop(address, file) {
  if (file.size > MOST_MB * 2 ** 20) throw new Error(`${file.name} is larger than ${MOST_MB} MB.`);
  const body = new FormData();
  body.append("picture", file);
  toast(`Sending ${file.name}…`, "done");
  const headers = { "X-CSRFToken": root.dataset.csrf };
  const response = await fetch(address, { method: "POST", body, headers }).catch(() => null);
  if (!response) throw new Error("The server could not be reached. Try again.");
  if (response.ok) return toast(`${file.name} is the backdrop.`, "done");
  const inWords = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(inWords ? await response.text() : `The server refused that (${response.status}).`);
}
