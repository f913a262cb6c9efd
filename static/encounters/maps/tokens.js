// Painting tokens, and their names.

import { make } from "../../dom.js";
import { apart, middleOf, overlap, STILL } from "./camera.js";
import { circle, FLAME, NIGHT, polylines, stroke } from "./painting.js";

// Each side has a shape, so that colour is not all that tells them apart. It starts at the top, and is `round` long.
const SIDES = {
  party: {
    shape: new Path2D("M0 -.41A.41 .41 0 0 1 0 .41A.41 .41 0 0 1 0 -.41Z"),
    round: 2.58,
    light: "#3f8fe0",
    dark: "#16386b",
    rim: "#cfe8ff",
  },
  foes: {
    shape: new Path2D("M0 -.42Q.18 -.34 .38 -.35V0Q.38 .3 0 .45Q-.38 .3 -.38 0V-.35Q-.18 -.34 0 -.42Z"),
    round: 2.73,
    light: "#cf4433",
    dark: "#5f1512",
    rim: "#ffb9a8",
  },
  prop: {
    shape: new Path2D("M0 -.37H.31L.37 -.31V.31L.31 .37H-.31L-.37 .31V-.31L-.31 -.37Z"),
    round: 2.82,
    light: "#85745a",
    dark: "#453a2a",
    rim: "#cdbb98",
  },
};
const SACK = new Path2D("M-.2 -.44H.2L.1 -.22C.5 0 .56 .44 .2 .44H-.2C-.56 .44 -.5 0 -.1 -.22Z");
const SIGHTS = new Path2D("M-.56 -.28V-.56H-.28M.28 -.56H.56V-.28M.56 .28V.56H.28M-.28 .56H-.56V.28");
const [GOLD, NOTE] = ["#ffd34d", "#ffe9a8"];
const OUT = "out of the fight";
const FRAME = 1.12; // a sprite's width over its token's
const SPRITES_A_FRAME = 6;
const LOOKS_KEPT = 500;
const NAMED = 24; // pixels across a token that are enough for a name
const [LINE, BUCKET] = [14, 64]; // pixels: a line of a name plate, and a square of the search for what it would cover
export const BUTTON = 64; // pixels a square in the layer of buttons

// Tokens are painted from cached sprites. An unpainted button lies over each, and over each door, for
// keyboards and screen readers.
export class Tokens {
  buttons = /** @type {Map<string, HTMLElement>} */ (new Map());
  shaken = /** @type {Map<string, number>} */ (new Map()); // how far aside each is painted
  #sprites = new WeakMap();
  #looks = new Map();
  #pictures = new Map();
  #widths = new Map();
  #glides = new Map();
  #redrawn = 0;

  /** @param {BattleMap} map @param {HTMLElement} layer */
  constructor(map, layer) {
    this.map = map;
    this.layer = layer;
  }

  /** @param {string} id @param {Thing} [thing] */
  changed(id, thing) {
    if (`${this.#glides.get(id)?.to}` !== `${thing && "at" in thing && thing.at}`) this.#glides.delete(id);
    if (thing?.kind !== "token" && thing?.kind !== "door" && thing?.kind !== "stairs" && thing?.kind !== "pin") {
      this.buttons.get(id)?.remove();
      return this.buttons.delete(id);
    }
    const button = this.buttons.get(id) ?? this.layer.appendChild(make("button", { type: "button", value: id }));
    const [x, y, size] =
      thing.kind === "door" ? [...middleOf(thing.line), 0.4] : [...thing.at, thing.kind === "token" ? thing.size : 0.8];
    this.buttons.set(id, button);
    button.setAttribute("aria-label", describe(thing, this.map.grid));
    const [left, top, width] = [x - size / 2, y - size / 2, size].map((squares) => `${squares * BUTTON}px`);
    Object.assign(button.style, { left, top, width, height: width, zIndex: thing.kind === "door" ? 1 : "" });
  }

  /** Only over ground in sight, or for the party, known ground. @param {Token} token @param {Point} from */
  glide({ id, at, side }, from) {
    if (STILL.matches || this.map.placed.has(id) || this.map.fog.hides(from, at, side === "party")) return;
    this.#glides.set(id, { from, to: at, start: performance.now(), lasts: Math.min(500, 200 + 40 * apart(from, at)) });
  }

  /** @param {string} id */
  focus(id) {
    this.buttons.get(id)?.focus({ preventScroll: true });
  }

  /** @param {Pen} pen @param {string[]} targets characters */
  paint(pen, targets) {
    const { camera, selected, placed } = this.map;
    const sharp = pen.getTransform().a;
    const pointed = [...this.layer.querySelectorAll("button[value]:is(:hover,:focus)")].map(({ value }) => value);
    const shown = /** @type {Painted[]} */ ([]);
    this.#redrawn = 0;
    for (const token of this.map.stacked) {
      const [x, y] = placed.get(token.id) ?? this.#gliding(token);
      const at = [x + (this.shaken.get(token.id) ?? 0), y];
      if (!camera.shows(at, token.size)) continue;
      const [chosen, aimed] = [selected.has(token.id), targets.includes(token.character ?? "")];
      const { shape } = SIDES[token.side];
      if (token.turn) this.#ring(pen, token, at, shape, 1.25, GOLD, 4);
      if (chosen) this.#ring(pen, token, at, shape, token.turn ? 1.45 : 1.25, "#fff", 2);
      this.#stamp(pen, token, at, token.hidden || token.unknown ? 0.65 : 1, sharp);
      if (aimed) this.#ring(pen, token, at, SIGHTS, 1, "#ff5a47", 4);
      shown.push({ token, at: [x, y], first: chosen || aimed || token.turn || pointed.includes(token.id) });
    }
    this.#name(pen, shown);
  }

  /** @param {Pen} pen @param {Token} token @param {Point} to */
  ghost(pen, token, to, colour = GOLD) {
    stroke(pen, polylines([[...token.at, ...to]]), colour, 3 / this.map.camera.zoom);
    this.#stamp(pen, token, to, 0.75, pen.getTransform().a);
  }

  // A plate has one size at any zoom, and takes the first free place round its token. With none, only those who come `first` get theirs.
  /** @param {Pen} pen @param {Painted[]} shown */
  #name(pen, shown) {
    const { zoom, left, top, width, height } = this.map.camera;
    const named = shown.filter(({ token, first }) => first || (token.size * zoom >= NAMED && !token.pile));
    if (!named.length) return;
    const taken = /** @type {Box[][]} */ ([]);
    const near = (/** @type {Box} */ box) => {
      const [x1, y1, x2, y2] = box.map((edge) => Math.max(0, Math.min(63, Math.floor(edge / BUCKET))));
      const buckets = [];
      for (let y = y1; y <= y2; y++)
        for (let x = x1; x <= x2; x++) {
          taken[y * 64 + x] ??= [];
          buckets.push(taken[y * 64 + x]);
        }
      return buckets;
    };
    const take = (/** @type {Box} */ box) => near(box).map((bucket) => bucket.push(box));
    const free = (/** @type {Box} */ box) => !near(box).some((bucket) => bucket.some((other) => overlap(box, other)));
    const inView = (/** @type {Box} */ [x1, y1, x2, y2]) => x1 >= 0 && y1 >= 0 && x2 <= width && y2 <= height;
    const onScreen = (/** @type {Painted} */ { at, token }) => [
      left + at[0] * zoom,
      top + at[1] * zoom,
      token.size * zoom,
    ];
    for (const [x, y, side] of shown.map(onScreen))
      take([x - 0.34 * side, y - 0.34 * side, x + 0.34 * side, y + 0.34 * side]);

    pen.save();
    const ratio = pen.getTransform().a / zoom;
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(pen, { font: "600 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    const rank = (/** @type {Painted} */ { token, first }) => (first ? 0 : token.character ? 1 : 2);
    for (const each of named.sort((one, other) => rank(one) - rank(other))) {
      const [{ token, first }, [x, y, side]] = [each, onScreen(each)];
      const lines = plateOf(token, first ? 40 : 18);
      const places = (lines.length > 1 ? [lines, lines.slice(0, 1)] : [lines]).flatMap((text) => {
        const [wide, high] = [Math.max(...text.map((line) => this.#width(pen, line))) + 10, text.length * LINE + 2];
        const corners = [
          [-wide / 2, side / 2],
          [-wide / 2, 0.35 * side],
          [-side / 2, side / 2],
          [side / 2 - wide, side / 2],
          [side / 2, -high / 2],
          [-side / 2 - wide, -high / 2],
          [-wide / 2, -side / 2 - high],
        ];
        return corners.map(([across, down]) => ({
          text,
          box: [x + across, y + down, x + across + wide, y + down + high],
        }));
      });
      const place = places.find(({ box }) => inView(box) && free(box)) ?? (first && places[0]);
      if (!place) continue;
      take(place.box);
      const [x1, y1, x2, y2] = place.box.map(Math.round);
      pen.fillStyle = token.turn ? GOLD : "#101114d9";
      pen.beginPath();
      pen.roundRect(x1, y1, x2 - x1, y2 - y1, 6);
      pen.fill();
      for (const [row, line] of place.text.entries()) {
        pen.fillStyle = token.turn ? NIGHT : row ? NOTE : "#fff";
        pen.fillText(line, (x1 + x2) / 2, y1 + (row + 0.6) * LINE);
      }
    }
    pen.restore();
  }

  /** @param {Pen} pen @param {string} text @returns {number} */
  #width(pen, text) {
    if (!this.#widths.has(text)) this.#widths.set(text, pen.measureText(text).width);
    return this.#widths.get(text);
  }

  /** @param {Pen} pen @param {Token} token @param {Point} at @param {number} alpha @param {number} sharp */
  #stamp(pen, token, [x, y], alpha, sharp) {
    const side = token.size * FRAME;
    const pixels = Math.min(512, 2 ** Math.ceil(Math.log2(Math.max(16, side * sharp))));
    const sprites = this.#sprites.get(token) ?? this.#sprites.set(token, {}).get(token);
    // A zoom outgrows every sprite at once, so they are redrawn a few to a frame.
    if (!sprites[pixels] && sprites.shown && this.#redrawn++ >= SPRITES_A_FRAME) this.map.repaint();
    else sprites.shown = sprites[pixels] ??= this.#sharedSprite(token, pixels);
    pen.globalAlpha = alpha;
    pen.drawImage(sprites.shown, x - side / 2, y - side / 2, side, side);
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen @param {Token} token @param {Point} at @param {Path2D} shape @param {number} grown @param {string} colour @param {number} pixels */
  #ring(pen, { size }, at, shape, grown, colour, pixels) {
    const ring = new Path2D();
    ring.addPath(shape, new DOMMatrix([size * grown, 0, 0, size * grown, ...at]));
    stroke(pen, ring, NIGHT, (pixels + 2) / this.map.camera.zoom);
    stroke(pen, ring, colour, pixels / this.map.camera.zoom);
  }

  /** @param {Token} token */
  #gliding({ id, at }) {
    const glide = this.#glides.get(id);
    const left = glide ? 1 - (performance.now() - glide.start) / glide.lasts : 0;
    if (left <= 0) return at;
    this.map.repaint();
    return at.map((end, axis) => end + (glide.from[axis] - end) * left ** 2 * (3 - 2 * left));
  }

  /** Once it has arrived. @param {string} [src] @returns {HTMLImageElement | undefined} */
  #picture(src) {
    if (src && !this.#pictures.has(src)) {
      const onload = () => {
        this.#pictures.set(src, image);
        this.#sprites = new WeakMap();
        this.#looks.clear();
        this.map.repaint();
      };
      const image = make("img", { onload, onerror: () => this.#pictures.delete(src), src });
      this.#pictures.set(src, undefined);
    }
    return this.#pictures.get(src);
  }

  // A crowd has few looks, and a canvas for each of its members would take most of the first paint.
  /** @param {Token} token @param {number} pixels */
  #sharedSprite({ id, at, character, name, health, number, ...rest }, pixels) {
    const look = { ...rest, number: pixels > 32 ? number : "" };
    const key = JSON.stringify([pixels, look]);
    if (this.#looks.size > LOOKS_KEPT) this.#looks.clear();
    if (!this.#looks.has(key)) this.#looks.set(key, this.#sprite(look, pixels));
    return this.#looks.get(key);
  }

  /** @param {Omit<Token, "id" | "at" | "name">} token @param {number} pixels */
  #sprite(token, pixels) {
    const canvas = make("canvas", { width: pixels, height: pixels });
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    pen.setTransform(pixels / FRAME, 0, 0, pixels / FRAME, pixels / 2, pixels / 2);
    pen.lineJoin = "round";
    const portrait = this.#picture(token.portrait);
    const { naturalWidth: wide = 0, naturalHeight: high = 0 } = portrait ?? {};
    if (portrait && token.side === "prop") {
      // Whole and unframed, so that a cut-out chest lies on the floor.
      const most = Math.max(wide, high);
      pen.drawImage(portrait, -wide / most / 2, -high / most / 2, wide / most, high / most);
      return canvas;
    }
    if (token.pile) {
      stroke(pen, SACK, NIGHT, 0.14);
      pen.fillStyle = token.burning ? FLAME : "#d9b36c";
      pen.fill(SACK);
      return canvas;
    }
    const { shape, round, light, dark, rim } = SIDES[token.side];
    pen.translate(0, 0.04);
    stroke(pen, shape, "#0005", 0.14);
    pen.translate(0, -0.04);
    const sheen = pen.createLinearGradient(0, -0.4, 0, 0.45);
    sheen.addColorStop(0, token.down || token.out ? "#6b6e76" : light);
    sheen.addColorStop(1, token.down || token.out ? "#303238" : dark);
    pen.fillStyle = sheen;
    pen.fill(shape);
    pen.save();
    pen.clip(shape);
    pen.globalAlpha = token.down ? 0.4 : token.out ? 0.6 : 1;
    const [crop, emblem] = [Math.min(wide, high), !portrait && this.#picture(token.emblem)];
    if (portrait) pen.drawImage(portrait, (wide - crop) / 2, (high - crop) / 2, crop, crop, -0.42, -0.42, 0.84, 0.84);
    if (portrait) stroke(pen, shape, light, 0.18);
    if (emblem) pen.drawImage(emblem, -0.265, token.side === "foes" ? -0.28 : -0.265, 0.53, 0.53);
    pen.restore();
    if (token.down) stroke(pen, new Path2D("M-.24 -.24L.24 .24M.24 -.24L-.24 .24"), "#ff6b5e", 0.08);

    // The rim is the health that is left, and is broken while players cannot see the token.
    const part = token.bar ? Math.min(1, token.bar[0] / token.bar[1]) : Number(!token.down);
    stroke(pen, shape, NIGHT, 0.12);
    pen.setLineDash(part < 1 ? [part * round, round] : []);
    if (part) stroke(pen, shape, part > 0.5 ? rim : "#ffab2e", 0.065);
    pen.setLineDash([0.07, 0.11]);
    if (token.hidden || token.unknown) stroke(pen, shape, NIGHT, 0.08);
    pen.setLineDash([]);

    const badge = (/** @type {number} */ x, /** @type {string} */ text, /** @type {string} */ colour) => {
      stroke(pen, circle([x, -0.33], 0.16), NIGHT, 0.06);
      pen.fillStyle = colour;
      pen.fill(circle([x, -0.33], 0.16));
      pen.save();
      pen.translate(x, -0.315);
      pen.scale(0.01, 0.01); // fonts go wrong at sizes under a pixel
      const font = `700 ${[0, 26, 21][text.length] ?? 15}px system-ui, sans-serif`;
      Object.assign(pen, { font, fillStyle: NIGHT, textAlign: "center", textBaseline: "middle" });
      pen.fillText(text, 0, 0, 30);
      pen.restore();
    };
    if (token.number) badge(0.34, token.number, "#fff");
    if (token.conditions) badge(-0.34, "!", "#d9b8ff");
    return canvas;
  }
}

/** A name, and under it whatever is out of the ordinary. @param {Token} token @param {number} longest */
function plateOf({ name, hidden, unknown, out, bar, health = "", conditions = [] }, longest) {
  const hurt = !bar && health !== "unhurt" && health;
  const notes = [hidden ? "hidden" : unknown && "not yet seen", out && OUT, hurt, ...conditions].filter(Boolean);
  const cut = (/** @type {string} */ text) => (text.length > longest ? `${text.slice(0, longest - 1).trim()}…` : text);
  const all = notes.join(", ");
  const note = all.length > longest && notes[1] ? `${cut(`${notes[0]}`)} +${notes.length - 1}` : cut(all);
  return note ? [cut(name), note] : [cut(name)];
}

/** @param {Token | Door | Stairs | Pin} thing @param {BattleMap["grid"]} grid */
function describe(thing, grid) {
  if (thing.kind === "stairs") return `${thing.name}, ${grid.nameOf(thing.at)}`;
  if (thing.kind === "pin") return `Pin: ${thing.name}, ${thing.shown ? "" : "GMs only, "}${grid.nameOf(thing.at)}`;
  if (thing.kind === "door") {
    const state = thing.open !== undefined && (thing.open ? "open" : "closed");
    return [thing.name, state, thing.locked && "locked"].filter(Boolean).join(", ");
  }
  const { name, at, health, conditions = [], turn, hidden, out } = thing;
  const notes = [health, ...conditions, turn && "has the turn", hidden && "hidden", out && OUT];
  return [`Token: ${name}`, ...notes.filter(Boolean), grid.nameOf(at)].join(", ");
}
