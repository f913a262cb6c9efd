// Painting the ground, which seldom changes: the picture, the grid, walls and drawings, and the fog over them.

import { make } from "../../dom.js";
import { apart, middleOf, wallsIn } from "./camera.js";

const TILE = 512;
const BLOCK = 16; // pixels
const BLOCKS = TILE / BLOCK;
const TILES_KEPT = 120;
export const NIGHT = "#101114";
export const FLAME = "#ffc247";
const DOORS = { door: "#f0a93b", secret: "#c792ff", window: "#6cc9ff" };

/** @param {Pen} pen @param {Path2D} path @param {string} colour @param {number} width */
export function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

/** @param {Line[]} lines */
export function polylines(lines) {
  const path = new Path2D();
  for (const line of lines) {
    path.moveTo(line[0], line[1]);
    for (let at = 2; at < line.length; at += 2) path.lineTo(line[at], line[at + 1]);
  }
  return path;
}

/** @param {Point} middle @param {number} radius */
export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

// Fonts go wrong at sizes under a pixel, so text is drawn large and scaled down.
/** @param {Pen} pen @param {string} text @param {Point} at @param {number} height */
export function write(pen, text, [x, y], height, colour = "#fff", widest = 1000) {
  pen.save();
  pen.translate(x, y);
  pen.scale(height / 20, height / 20);
  Object.assign(pen, { font: "600 20px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { lineWidth: 5, lineJoin: "round", strokeStyle: NIGHT, fillStyle: colour });
  pen.strokeText(text, 0, 0, (widest * 20) / height);
  pen.fillText(text, 0, 0, (widest * 20) / height);
  pen.restore();
}

/** @param {number} squares @param {Scene} scene */
export function inUnits(squares, { scale, unit }) {
  const length = Number((squares * scale).toFixed(1));
  return `${length} ${length === 1 ? unit.replace(/s$/, "") : unit}`;
}

/** @param {Pen} pen @param {Figure & Pick<Drawing, "lines" | "colour" | "hidden">} drawing @param {BattleMap} map */
export function paintDrawing(pen, { shape, lines, text = "", radius = 0, colour, hidden }, { scene, grid }) {
  const [points] = lines;
  pen.setLineDash(hidden ? [0.15, 0.2] : []);
  if (shape === "stroke") stroke(pen, polylines(lines), colour, 0.09);
  if (shape === "label") write(pen, hidden ? `${text} (hidden)` : text, points, 0.5, colour);
  if (shape === "mark") {
    stroke(pen, circle(points, 0.4), colour, 0.04);
    write(pen, text, points, 0.2, colour);
  }
  if (shape === "circle") {
    pen.fillStyle = `${colour}38`;
    const within = grid.within(points, radius);
    pen.fill(within);
    stroke(pen, within, colour, 0.06);
    write(pen, inUnits(radius, scene), [points[0], points[1] - radius], 0.36);
  }
  pen.setLineDash([]);
}

// A grid of squares, and the twin of geometry/grids.py. The other kinds say where they differ.
export class Grid {
  /** @param {Pick<Scene, "columns" | "rows">} scene */
  constructor({ columns, rows }) {
    this.columns = columns;
    this.rows = rows;
  }

  /** The nearest middle for a token of this size. @param {Point} at @param {number} size */
  snap(at, size) {
    const shift = (Math.max(Math.round(size), 1) % 2) / 2;
    return at.map((value) => Math.round(value - shift) + shift);
  }

  /** Where a wall ends. @param {Point} at */
  corner(at) {
    return at.map((value) => Math.round(value * 2) / 2);
  }

  /** Where a circle has its middle. @param {Point} at */
  hub(at) {
    return this.corner(at);
  }

  /** Where an arrow key leads. @param {Point} from @param {Point} arrow */
  step(from, arrow, _otherWay = false) {
    return from.map((value, axis) => value + arrow[axis]);
  }

  /** @param {Point} one @param {Point} other */
  distance(one, other) {
    return apart(one, other);
  }

  /** @param {Point} at */
  nameOf([x, y]) {
    return `column ${Math.floor(x) + 1}, row ${Math.floor(y) + 1}`;
  }

  /** All that is no farther than this. @param {Point} middle @param {number} radius */
  within(middle, radius) {
    return circle(middle, radius);
  }

  /** A set of places, as the server sends it. @param {Runs} runs */
  area(runs) {
    const path = new Path2D();
    for (const [x, y, width] of spans(runs, this.columns)) path.rect(x, y, width, 1);
    return path;
  }

  /** Shows a drag that lines a picture up. @param {BattleMap} map @param {Line} drag @param {number} _count */
  showLiningUp(map, drag, _count) {
    map.showBox("sketch", drag);
  }

  /** @param {Pen} pen @param {number} hair */
  paint(pen, hair) {
    const { columns, rows } = this;
    pen.fillStyle = "#00000038";
    for (let x = 1; x < columns; x++) pen.fillRect(x - hair / 2, 0, hair, rows);
    for (let y = 1; y < rows; y++) pen.fillRect(0, y - hair / 2, columns, hair);
  }
}

export class Gridless extends Grid {
  snap = (/** @type {Point} */ at) => at;
  corner = this.snap;
  paint() {}
}

export class Ground {
  #tiles = new Map();
  #paths = new WeakMap();
  #painted = {};

  /** @param {BattleMap} map */
  constructor(map) {
    this.map = map;
  }

  /** @param {Pen} pen */
  paint(pen) {
    const { scene, things, camera } = this.map;
    const hair = 1 / camera.zoom;
    if (this.#painted !== scene) [this.#painted, this.#paths] = [scene, new WeakMap()];
    pen.fillStyle = "#d9d2c0";
    if (scene.picture) this.#paintPicture(pen, scene.picture);
    else pen.fillRect(0, 0, scene.columns, scene.rows);
    if (camera.zoom > 9) this.map.grid.paint(pen, hair);
    for (const drawing of this.map.all("drawing")) paintDrawing(pen, drawing, this.map);
    if (things.fog && this.map.tool !== "walls") this.map.fog.paint(pen);
    if (!scene.picture || this.map.tool === "walls") {
      const blocks = this.map.all("walls");
      const walls = this.#once(blocks, () => polylines(blocks.flatMap(wallsIn)));
      stroke(pen, walls, NIGHT, Math.max(0.16, 4 * hair));
      stroke(pen, walls, scene.picture ? "#ff6fb1" : "#77705f", Math.max(0.07, 2 * hair));
    }
    for (const { at, radius } of this.map.all("light")) {
      const size = Math.max(0.1, 4 * hair);
      if (this.map.tool === "lights") stroke(pen, circle(at, radius), FLAME, 1.5 * hair);
      stroke(pen, circle(at, size), NIGHT, size);
      pen.fillStyle = FLAME;
      pen.fill(circle(at, size));
    }
    for (const { at, name, hidden } of this.map.all("stairs")) {
      const [x, y] = at;
      const steps = polylines([
        [
          x - 0.3,
          y + 0.2,
          x - 0.3,
          y,
          x - 0.1,
          y,
          x - 0.1,
          y - 0.17,
          x + 0.1,
          y - 0.17,
          x + 0.1,
          y - 0.34,
          x + 0.3,
          y - 0.34,
        ],
      ]);
      stroke(pen, steps, NIGHT, 0.16);
      stroke(pen, steps, hidden ? DOORS.secret : DOORS.door, 0.08);
      write(pen, hidden ? `${name} (hidden)` : name, [x, y + 0.36], 0.22);
    }
    for (const { line, sort, open, locked } of this.map.all("door")) {
      pen.setLineDash(open ? [0.02, 0.24] : []);
      stroke(pen, polylines([line]), NIGHT, open ? 0.14 : 0.22);
      stroke(pen, polylines([line]), DOORS[sort], open ? 0.08 : 0.13);
      pen.setLineDash([]);
      if (locked) write(pen, "locked", middleOf(line), 0.24);
    }
  }

  /** @template {object} T @template R @param {T} thing @param {(thing: T) => R} trace @returns {R} */
  #once(thing, trace) {
    if (!this.#paths.has(thing)) this.#paths.set(thing, trace(thing));
    return this.#paths.get(thing);
  }

  /** @param {Pen} pen @param {Picture} picture */
  #paintPicture(pen, picture) {
    const [wide, high] = picture.pixels;
    const coarsest = Math.max(0, Math.ceil(Math.log2(Math.max(wide, high) / TILE)));
    const { a: zoom, e: left, f: top } = pen.getTransform();
    const level = Math.max(0, Math.min(coarsest, Math.floor(Math.log2(wide / picture.width / zoom) + 0.3)));
    const wanted = this.#tilesInView(picture, level);
    // Coarser tiles that are already here stand in until the right ones arrive.
    const layers = [wanted];
    for (let above = level + 1; above <= coarsest && layers[0].some((tile) => !tile.image); above++) {
      layers.unshift(this.#tilesInView(picture, above));
    }
    for (const tile of wanted) this.#fetch(tile);
    pen.save();
    pen.resetTransform(); // whole pixels, or seams show between tiles
    for (const { image, box } of layers.flat()) {
      const [x, y, right, bottom] = box.map((edge, side) => Math.round(edge * zoom + (side % 2 ? top : left)));
      if (image) pen.drawImage(image, x, y, right - x, bottom - y);
    }
    pen.restore();
    for (const url of [...this.#tiles.keys()].slice(0, -TILES_KEPT)) this.#tiles.delete(url);
  }

  /** @param {Picture} picture @param {number} level @returns {Tile[]} */
  #tilesInView({ url, pixels: [wide, high], left, top, width, height }, level) {
    const { camera } = this.map;
    const side = TILE * 2 ** level;
    const across = (/** @type {number} */ pixel) => left + (Math.min(pixel, wide) * width) / wide;
    const down = (/** @type {number} */ pixel) => top + (Math.min(pixel, high) * height) / high;
    const tiles = [];
    for (let y = 0; y < high; y += side) {
      for (let x = 0; x < wide; x += side) {
        const box = [across(x), down(y), across(x + side), down(y + side)];
        const [x1, y1, x2, y2] = box.map((edge, at) => edge * camera.zoom + (at % 2 ? camera.top : camera.left));
        if (x2 < 0 || y2 < 0 || x1 > camera.width || y1 > camera.height) continue;
        const address = url.replace(/0-0-0(?=\.jpg$)/, `${level}-${x / side}-${y / side}`);
        const pixels = [wide - x, high - y].map((rest) => Math.min(TILE, Math.ceil(rest / 2 ** level)));
        const tile = Object.assign(this.#tiles.get(address) ?? { address }, { box, pixels });
        this.#tiles.delete(address); // the map's order is then the order of last use
        this.#tiles.set(address, tile);
        tiles.push(tile);
      }
    }
    return tiles;
  }

  // The server blanks what the party does not know. When that changes, only the blocks under it are fetched again.
  /** @param {Tile} tile */
  async #fetch(tile) {
    const edition = !this.map.gm && this.map.scene.fog !== "off" ? this.map.fog.edition : 0;
    if (tile.busy || tile.edition === edition) return;
    tile.edition = edition;
    const known = edition ? this.#knownIn(tile) : undefined;
    // Ground that is forgotten is under the fog in any case.
    const lacking = known?.map((print, block) => Number(print && print !== tile.known?.[block]));
    if (lacking && !lacking.includes(1)) return;
    tile.busy = true;
    try {
      // A page never asks twice for a picture at one address. The page's own query says whose view it is.
      const blocks = lacking?.join("").replace(/.{4}/g, (bits) => Number.parseInt(bits, 2).toString(16));
      const query = blocks ? `&blocks=${blocks}&${Date.now()}` : "";
      const image = make("img", { src: `${tile.address}${location.search || "?"}${query}` });
      await image.decode();
      Object.assign(tile, { known, image: lacking ? patched(tile, image, lacking) : image });
    } catch {
      tile.edition = undefined;
      await new Promise((resume) => setTimeout(resume, 3000));
    }
    tile.busy = false;
    this.map.repaint(true);
  }

  /** A fingerprint of the known ground under each block. @param {Tile} tile */
  #knownIn({ box: [left, top, right, bottom], pixels: [wide, high] }) {
    const [width, height] = [((right - left) * BLOCK) / wide, ((bottom - top) * BLOCK) / high];
    return Array.from({ length: BLOCKS ** 2 }, (_, block) => {
      const [x, y] = [left + (block % BLOCKS) * width, top + Math.floor(block / BLOCKS) * height];
      return x < right && y < bottom ? this.map.fog.knownIn([x, y, x + width, y + height]) : 0;
    });
  }
}

/** A tile's picture with these blocks of a patch, which is cut down to the box around them. @param {Tile} tile @param {HTMLImageElement} patch @param {number[]} blocks */
function patched({ image, pixels: [width, height] }, patch, blocks) {
  const canvas = image instanceof HTMLCanvasElement ? image : make("canvas", { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
  if (image && image !== canvas) pen.drawImage(image, 0, 0);
  const corners = blocks.flatMap((wanted, block) =>
    wanted ? [[(block % BLOCKS) * BLOCK, Math.floor(block / BLOCKS) * BLOCK]] : [],
  );
  const wanted = new Path2D();
  for (const [x, y] of corners) wanted.rect(x, y, BLOCK, BLOCK);
  pen.save();
  pen.clip(wanted);
  pen.drawImage(patch, Math.min(...corners.map(([x]) => x)), corners[0][1]);
  pen.restore();
  return canvas;
}

// Fog and light come as cells, which are painted a pixel each and stretched smoothly.
export const FINE = 4; // cells across a square
const MARGIN = 3; // cells around the scene
const UNKNOWN = 0;
const REMEMBERED = 1;
const DIM = 2;
const LIT = 3;
// The colour laid over a cell, by what is known of it: red, green, blue and opacity. It gets two coats, so
// that a soft edge lies on the known side.
const VEILS = {
  player: [
    [16, 17, 20, 255],
    [16, 17, 20, 105],
    [10, 14, 34, 56],
    [0, 0, 0, 0],
  ],
  gm: [
    [16, 17, 20, 72],
    [16, 17, 20, 42],
    [10, 14, 34, 28],
    [0, 0, 0, 0],
  ],
};
const FIRELIGHT = [255, 176, 72, 14];

/** Each row's stretches of a set, as x, y and width. @param {Runs} runs @param {number} columns */
export function* spans(runs, columns) {
  let at = 0;
  for (const [index, length] of runs.entries()) {
    const stop = at + length;
    while (index % 2 && at < stop) {
      const width = Math.min(stop - at, columns - (at % columns));
      yield [at % columns, Math.floor(at / columns), width];
      at += width;
    }
    at = stop;
  }
}

/** @param {Runs} runs @param {(start: number, stop: number) => void} mark */
function eachRun(runs, mark, at = 0) {
  for (const [index, length] of runs.entries()) {
    if (index % 2) mark(at, at + length);
    at += length;
  }
}

// Safari has no blur for a canvas, but drawing one half a pixel askew averages each pixel with its neighbours.
/** @param {HTMLCanvasElement} picture */
function softened(picture) {
  for (const [shift, coats] of [
    [0.5, 1],
    [-0.5, 2],
  ]) {
    const next = make("canvas", { width: picture.width, height: picture.height });
    for (let coat = 0; coat < coats; coat++) next.getContext("2d")?.drawImage(picture, shift, shift);
    picture = next;
  }
  return picture;
}

export class FogOfWar {
  cells = new Uint8Array();
  columns = 0;
  edition = 0;
  #veil = make("canvas", {});

  /** @param {BattleMap} map */
  constructor(map) {
    this.map = map;
  }

  /** Returns the box round any ground that has just become known. @returns {Box | undefined} */
  changed() {
    const { scene, things, gm } = this.map;
    this.edition++;
    if (!things.fog || !scene) return;
    const [columns, rows] = [scene.columns * FINE, scene.rows * FINE];
    const cells = new Uint8Array(columns * rows);
    const { seen, lit } = things.fog;
    for (const { top, known } of this.map.all("ground"))
      eachRun(known, (start, stop) => cells.fill(REMEMBERED, start, stop), top * columns);
    eachRun(seen, (start, stop) => cells.fill(lit ? DIM : LIT, start, stop));
    const fresh = [columns, rows, 0, 0];
    for (let at = 0; !gm && cells.length === this.cells.length && at < cells.length; at++) {
      if (this.cells[at] || !cells[at]) continue;
      const [x, y] = [at % columns, Math.floor(at / columns)];
      [fresh[0], fresh[1], fresh[2], fresh[3]] = [
        Math.min(fresh[0], x),
        Math.min(fresh[1], y),
        Math.max(fresh[2], x + 1),
        y + 1,
      ];
    }
    Object.assign(this, { cells, columns });

    const image = new ImageData(columns, rows);
    const pixels = new Uint32Array(image.data.buffer);
    const packed = (/** @type {number[]} */ colour) => new Uint32Array(new Uint8Array(colour).buffer)[0];
    const veils = VEILS[gm ? "gm" : "player"].map(packed);
    const glow = packed(scene.lighting === "bright" ? VEILS.gm[LIT] : FIRELIGHT);
    for (let at = 0; at < cells.length; at++) pixels[at] = veils[cells[at]];
    // The GM is also sent the light that nobody sees.
    eachRun(lit ?? [], (start, stop) => {
      for (let at = start; at < stop; at++) pixels[at] = cells[at] === DIM ? glow : veils[REMEMBERED];
    });
    const exact = make("canvas", { width: columns + 2 * MARGIN, height: rows + 2 * MARGIN });
    const pen = /** @type {Pen} */ (exact.getContext("2d"));
    pen.fillStyle = `rgb(16 17 20 / ${gm ? 0 : 1})`;
    pen.fillRect(0, 0, exact.width, exact.height);
    pen.putImageData(image, MARGIN, MARGIN);
    this.#veil = softened(exact);
    return fresh[2] ? fresh.map((edge) => edge / FINE) : undefined;
  }

  /** Whether any of a straight way is out of a player's sight, or if `remembered` will do, unknown.
   * @param {Point} from @param {Point} to @param {boolean} remembered */
  hides(from, to, remembered) {
    if (this.map.gm || this.map.scene.fog === "off") return false;
    const steps = Math.ceil(apart(from, to) * FINE);
    for (let step = 0; step <= steps; step++) {
      const [x, y] = from.map((start, axis) => Math.floor((start + ((to[axis] - start) * step) / steps) * FINE));
      if (!(this.cells[y * this.columns + x] >= (remembered ? REMEMBERED : DIM))) return true;
    }
    return false;
  }

  /** The box of squares around all that is known, if anything is. */
  get extent() {
    const stretches = this.map
      .all("ground")
      .flatMap(({ top, known }) =>
        [...spans(known, this.map.scene.columns * FINE)].flatMap(([x, y, width]) => [
          x,
          top + y,
          x + width,
          top + y + 1,
        ]),
      );
    return stretches.map((cells) => cells / FINE);
  }

  /** A fingerprint of the known cells that touch a box of squares, which is 0 if none does. @param {Box} box */
  knownIn(box) {
    const [left, top] = box.map((edge) => Math.max(Math.floor(edge * FINE), 0));
    const [right, bottom] = [Math.min(Math.ceil(box[2] * FINE), this.columns), Math.ceil(box[3] * FINE)];
    let print = 0;
    for (let y = top; y < bottom; y++) {
      for (let at = y * this.columns + left; at < y * this.columns + right; at++)
        if (this.cells[at] > UNKNOWN) print = (Math.imul(print, 31) + 2 * at) | 1;
    }
    return print;
  }

  /** @param {Pen} pen */
  paint(pen) {
    const { columns, rows } = this.map.scene;
    const margin = MARGIN / FINE;
    pen.drawImage(this.#veil, -margin, -margin, columns + 2 * margin, rows + 2 * margin);
  }
}
