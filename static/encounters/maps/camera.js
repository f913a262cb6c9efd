// Pans and zooms the view, and hands the tool in use its presses in squares, whatever device made them.

import { repeats } from "../../table/gestures.js";

const NEAREST = 320; // pixels a square
const FARTHEST = 2;
const SETTLES = 120; // milliseconds after its last movement
const [TOUCHABLE, CLOSE] = [46, 96]; // pixels a square: enough for a finger, and the most that the view picks by itself
const FLOATING = ".map-tools, .map-lens button, .scene-name, #dialog:has([data-docked])";
const GLIDE = 350; // milliseconds
export const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const TAP = 6; // pixels that a tap may wander
/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Camera {
  left = 0;
  top = 0;
  zoom = 48;
  width = 0;
  height = 0;
  #fingers = new Map();
  #press = /** @type {Point | null} */ (null);
  #stroke = /** @type {Stroke | undefined} */ (undefined);
  // How the view is worked out again when it changes size, until somebody pans or zooms.
  #framing = /** @type {(() => Shot) | null} */ (null);
  #wanted = /** @type {((shot: Shot) => Shot) | null} */ (null);
  #gliding = 0;
  #settling = 0;

  /** @param {HTMLElement} view @param {(at: Point, press: Press) => Stroke | undefined} begin @param {() => void} moved */
  constructor(view, begin, moved) {
    this.view = view;
    this.begin = begin;
    this.moved = moved;
    new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect)).observe(view);
    view.addEventListener("pointerdown", (event) => this.#down(event));
    view.addEventListener("pointermove", (event) => this.#move(event));
    view.addEventListener("pointerup", (event) => this.#up(event));
    view.addEventListener("pointercancel", (event) => this.#up(event));
    view.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    view.addEventListener("keydown", (event) => this.#key(event));
    view.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get middle() {
    return this.#toSquares([this.width / 2, this.height / 2]);
  }

  /** @param {MouseEvent} event */
  under(event) {
    return this.#toSquares(this.#pixel(event));
  }

  get held() {
    return this.#fingers.size > 0;
  }

  /** Shows a box whole, and clear of what floats over the view. @param {Box} box */
  fit(box) {
    this.#frame(() => this.#fitting(box));
  }

  /** Fills the view with the ground, round the first of these boxes, and with as many of them as it can hold.
   * @param {Box} ground @param {Box[]} boxes */
  fill(ground, boxes) {
    this.#frame(() => {
      const covering = Math.max(this.width / (ground[2] - ground[0]), this.height / (ground[3] - ground[1]));
      const zoom = Math.min(this.#nearest, Math.max(covering, Math.min(TOUCHABLE, this.#fitting(boxes[0]).zoom)));
      const shot = this.#including({ zoom, middle: middleOf(boxes[0]) }, boxes, zoom);
      return this.#including(this.#over(ground, shot), boxes.slice(-1), zoom);
    });
  }

  /** Glides no farther than it must to show these boxes, of which the last matters most. It leaves a held view alone.
   * Given the ground, it also slides back over that. Says whether it moved.
   * @param {Box[]} boxes @param {number} farthest pixels a square @param {Box} [ground] */
  bring(boxes, farthest, ground) {
    if (this.held) return false;
    const from = { zoom: this.zoom, middle: this.middle };
    const { zoom, middle } = this.#framing?.() ?? from; // as it was before anything was brought in
    if (!this.#framing || apart(middle, from.middle) > 0.01) this.#framing = () => ({ ...from, zoom });
    this.#wanted = (shot) => this.#including(ground ? this.#over(ground, shot) : shot, boxes, farthest);
    const least = this.#wanted(from);
    if (!this.width || (least.zoom === from.zoom && apart(least.middle, from.middle) < 0.01)) return false;
    const [to, start] = [this.#wanted({ ...from, zoom }), performance.now()];
    const step = () => {
      const left = STILL.matches ? 0 : Math.max(0, 1 - (performance.now() - start) / GLIDE) ** 3;
      const middle = to.middle.map((end, axis) => end + (from.middle[axis] - end) * left);
      this.#show({ zoom: to.zoom + (from.zoom - to.zoom) * left, middle });
      if (left) this.#gliding = requestAnimationFrame(step);
    };
    step();
    return true;
  }

  /** The nearest shot that wastes none of the view beyond the ground. @param {Box} ground @param {Shot} shot @returns {Shot} */
  #over(ground, { zoom, middle }) {
    const slid = [this.width, this.height].map((side, axis) => {
      const [low, high] = [ground[axis] + side / zoom / 2, ground[axis + 2] - side / zoom / 2];
      return low > high ? (low + high) / 2 : within(middle[axis], low, high);
    });
    return { zoom, middle: slid };
  }

  // In the dark, the known ground can be three squares wide.
  get #nearest() {
    return within(Math.min(this.width, this.height) / 8, TOUCHABLE, CLOSE);
  }

  /** @param {() => Shot} framing */
  #frame(framing) {
    [this.#framing, this.#wanted] = [framing, null];
    if (this.width) this.#show(framing());
  }

  /** @param {Box} box @returns {Shot} */
  #fitting(box) {
    const room = this.#roomFor(box);
    const zoom = within(scaleOf(room, box), FARTHEST, this.#nearest);
    const aside = [this.width, this.height].map((side, axis) => side / 2 - middleOf(room)[axis]);
    return { zoom, middle: middleOf(box).map((value, axis) => value + aside[axis] / zoom) };
  }

  /** @param {Shot} shot @param {Box[]} boxes @param {number} farthest @returns {Shot} */
  #including({ zoom, middle }, boxes, farthest) {
    const room = this.#roomFor(boxes[0]);
    zoom = Math.min(zoom, Math.max(farthest, scaleOf(room, boxes[0])));
    for (const box of boxes) {
      middle = [this.width, this.height].map((side, axis) => {
        const [high, low] = [axis, axis + 2].map((edge) => box[edge] + (side / 2 - room[edge]) / zoom);
        return low > high ? (low + high) / 2 : within(middle[axis], low, high);
      });
    }
    return { zoom, middle };
  }

  /** The part of the view, in pixels, that is clear of floating tools and suits a box best. @param {Box} box @returns {Box} */
  #roomFor(box) {
    const { left, top } = this.view.getBoundingClientRect();
    let rooms = [[0, 0, this.width, this.height]];
    for (const each of document.querySelectorAll(FLOATING)) {
      const { x, y, right, bottom } = each.getBoundingClientRect();
      const tool = [x - left, y - top, right - left, bottom - top];
      const cuts = (/** @type {Box} */ room) =>
        room.map((_, cut) => room.map((edge, side) => (side === cut ? tool[(side + 2) % 4] : edge)));
      const clear = rooms
        .flatMap((room) => (x < right && overlap(room, tool) ? cuts(room) : [room]))
        .filter((room) => scaleOf(room, box) > 0);
      if (clear.length) rooms = clear;
    }
    const area = (/** @type {Box} */ [x1, y1, x2, y2]) => (x2 - x1) * (y2 - y1);
    return rooms.sort((one, other) => scaleOf(other, box) - scaleOf(one, box) || area(other) - area(one))[0];
  }

  /** @param {Shot} shot */
  #show({ zoom, middle: [x, y] }) {
    Object.assign(this, { zoom, left: this.width / 2 - x * zoom, top: this.height / 2 - y * zoom });
    this.#changed();
  }

  /** @param {Point} at */
  centre([x, y]) {
    this.#pan(this.width / 2 - x * this.zoom - this.left, this.height / 2 - y * this.zoom - this.top);
  }

  /** @param {Point} at */
  shows([x, y], margin = 0) {
    const [across, down] = [this.left + x * this.zoom, this.top + y * this.zoom];
    const slack = margin * this.zoom;
    return across > -slack && across < this.width + slack && down > -slack && down < this.height + slack;
  }

  /** @param {number} factor @param {Point} at */
  magnify(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const change = Math.max(FARTHEST, Math.min(NEAREST, this.zoom * factor)) / this.zoom;
    this.zoom *= change;
    this.#pan((x - this.left) * (1 - change), (y - this.top) * (1 - change));
  }

  cancel() {
    this.#stroke?.cancel?.();
    this.#stroke = undefined;
  }

  // Clears a canvas, or fills it with an opaque `backdrop`, and returns its pen, set to draw in squares.
  /** @param {HTMLCanvasElement} canvas */
  pen(canvas, backdrop = "") {
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(this.width * ratio), Math.round(this.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: !backdrop }));
    pen.resetTransform();
    pen.fillStyle = backdrop;
    pen[backdrop ? "fillRect" : "clearRect"](0, 0, width, height);
    pen.setTransform(this.zoom * ratio, 0, 0, this.zoom * ratio, this.left * ratio, this.top * ratio);
    // Without a graphics card, smoothing the picture is the dearest part of a frame.
    pen.imageSmoothingEnabled = !(backdrop && this.#settling);
    pen.lineCap = pen.lineJoin = "round";
    return pen;
  }

  /** @param {number} across @param {number} down */
  #pan(across, down) {
    this.left += across;
    this.top += down;
    this.#framing = this.#wanted = null;
    this.#changed();
  }

  #changed() {
    cancelAnimationFrame(this.#gliding);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      this.moved();
    }, SETTLES);
    this.moved();
  }

  /** @param {DOMRectReadOnly} size */
  #resize({ width, height }) {
    if (!width || !height) return;
    const middle = this.middle;
    Object.assign(this, { width, height });
    const shot = this.#framing?.() ?? { zoom: this.zoom, middle };
    this.#show(this.#wanted?.(shot) ?? shot);
  }

  /** @param {Point} pixel */
  #toSquares([x, y]) {
    return [(x - this.left) / this.zoom, (y - this.top) / this.zoom];
  }

  /** @param {MouseEvent} event */
  #pixel({ clientX, clientY }) {
    const { left, top } = this.view.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const pixel = this.#pixel(event);
    cancelAnimationFrame(this.#gliding);
    this.view.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, pixel);
    this.cancel();
    this.#press = this.#fingers.size === 1 ? pixel : null;
    if (!this.#press || event.button || repeats(event, true)) return;
    this.#stroke = this.begin(this.#toSquares(pixel), event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#fingers.get(event.pointerId);
    if (!before) return;
    const now = this.#pixel(event);
    if (this.#press && apart(this.#press, now) < TAP) return;
    this.#press = null;
    this.#fingers.set(event.pointerId, now);
    if (this.#stroke?.move) return this.#stroke.move(this.#toSquares(now), event);
    const other = [...this.#fingers.values()].find((finger) => finger !== now);
    const share = this.#fingers.size;
    this.#pan((now[0] - before[0]) / share, (now[1] - before[1]) / share);
    if (other) this.magnify((apart(now, other) || 1) / (apart(before, other) || 1), middleOf([...now, ...other]));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") return this.cancel();
    this.#finish(this.#press ? "tap" : "end", this.#toSquares(this.#pixel(event)), event);
  }

  /** @param {"tap" | "end"} how @param {Point} at @param {Press} event */
  #finish(how, at, event) {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    (stroke?.[how] ?? stroke?.cancel)?.(at, event);
  }

  // A trackpad's pinch arrives as a wheel with Ctrl held, and its scroll as small or sideways steps.
  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const { deltaX, deltaY, deltaMode, ctrlKey } = event;
    if (ctrlKey) this.magnify(Math.exp(-Math.max(-25, Math.min(25, deltaY)) / 100), this.#pixel(event));
    else if (!deltaMode && (deltaX || Math.abs(deltaY) < 50)) this.#pan(-deltaX, -deltaY);
    else this.magnify(1.2 ** -Math.sign(deltaY), this.#pixel(event));
  }

  // The middle of the view is the keyboard's pointer: Enter taps there, and Space starts and ends a drag.
  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (event.key === "+" || event.key === "=") this.magnify(1.25);
    else if (event.key === "-") this.magnify(0.8);
    else if (event.key === "Escape") this.cancel();
    else if (step) {
      this.#pan((-step[0] * this.zoom) / 2, (-step[1] * this.zoom) / 2);
      this.#stroke?.move?.(this.middle, event);
    } else if (event.target !== this.view || !["Enter", " "].includes(event.key)) return;
    else if (this.#stroke) this.#finish("end", this.middle, event);
    else {
      this.#stroke = this.begin(this.middle, event);
      if (event.key === "Enter") this.#finish("tap", this.middle, event);
    }
    event.preventDefault();
  }
}

/** @param {Point} one @param {Point} other */
export const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
/** @param {Box} one @param {Box} other */
export const overlap = (one, other) => one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];
/** @param {number} value @param {number} low @param {number} high */
const within = (value, low, high) => Math.max(low, Math.min(high, value));
/** The zoom at which a box just fits. @param {Box} room @param {Box} box */
const scaleOf = (room, box) =>
  Math.min(...[0, 1].map((axis) => (room[axis + 2] - room[axis]) / (box[axis + 2] - box[axis])));
/** The middle of a line or a box. @param {Line} line */
export const middleOf = ([x1, y1, x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2];

/** @param {Point} at @param {Line} line */
export function gap([x, y], [x1, y1, x2, y2]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1);
  const part = Math.max(0, Math.min(1, along));
  return apart([x, y], [x1 + part * (x2 - x1), y1 + part * (y2 - y1)]);
}

/** The lines of a block of walls, which comes as steps from end to end. @param {KnownWalls} block */
export function wallsIn(block) {
  if (!block.lines) {
    const { unit, steps } = block;
    const at = [0, 0];
    const ends = steps.map((step, place) => {
      at[place % 2] += step * unit;
      return at[place % 2] / 10_000;
    });
    block.lines = Array.from({ length: ends.length / 4 }, (_, wall) => ends.slice(4 * wall, 4 * wall + 4));
  }
  return block.lines;
}
