// A picture dropped on a token becomes its portrait, or a prop's picture. Loaded when a file is first held over the map.

import { complain, root, toast } from "../../live/panels.js";
import { circle, NIGHT, stroke } from "./painting.js";

const LINGERS = 1000; // a drag that is given up does not always say so

/** @param {BattleMap} map @param {DragEvent} event @param {File} [file] once it is dropped */
export function offerFile(map, event, file) {
  const token = map.tokenAt(map.camera.under(event));
  const fault = faultOf(map, token);
  const holding = event.type === "dragover";
  map.show("drop", holding && token && !fault ? (pen) => highlight(pen, map, token) : null, LINGERS);
  map.say(holding ? fault || `Drop it to make it the picture of ${token?.name}.` : "", LINGERS);
  if (!file) return;
  if (fault) toast(fault);
  else if (token) upload(map, token, file).catch(complain);
}

/** @param {BattleMap} map @param {Token} [token] */
function faultOf(map, token) {
  if (!map.plays) return "Pictures cannot be changed from this view.";
  if (!token)
    return map.gm
      ? "Drop a picture on a token. A new map goes in Scenes and maps."
      : "Drop a picture on your own token.";
  if (!token.mine)
    return token.character ? `${token.name} is not your character.` : "Only the GM can give a prop a picture.";
  return "";
}

/** @param {Pen} pen @param {BattleMap} map @param {Token} token */
function highlight(pen, { camera }, { at, size }) {
  const ring = circle(at, 0.6 * size + 6 / camera.zoom);
  pen.fillStyle = "#ffffff55";
  pen.fill(ring);
  stroke(pen, ring, NIGHT, 8 / camera.zoom);
  stroke(pen, ring, "#7fd69b", 4 / camera.zoom);
}

/** @param {BattleMap} map @param {Token} token @param {File} file */
async function upload(map, { id, character, name }, file) {
  const { portraits = "", props = "", mostMb } = map.root.dataset;
  if (file.size > Number(mostMb) * 2 ** 20) throw new Error(`${file.name} is larger than ${mostMb} MB.`);
  const body = new FormData();
  body.append("picture", file);
  map.say(`Sending ${file.name}…`);
  const address = (character ? portraits : props).replace("/WHOSE/", `/${character ?? id}/`);
  const response = await fetch(address, { method: "POST", body, headers: { "X-CSRFToken": root.dataset.csrf } }).catch(
    () => null,
  );
  map.say("");
  if (!response) throw new Error(`${file.name} did not reach the server. Try again.`);
  if (response.ok) return toast(`${name} has a new picture.`, "done");
  const inWords = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(
    inWords ? await response.text() : `The server refused ${file.name} (${response.status}). Reload and try again.`,
  );
}
