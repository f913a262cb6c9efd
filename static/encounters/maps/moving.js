// Selecting tokens, and moving them by drag or by arrow keys. The server says what a move costs. Loaded at the first touch.

import { ask, tell } from "../../live/socket.js";
import { ARROWS, apart } from "./camera.js";
import { polylines, stroke, write } from "./painting.js";

const RELAY_EVERY = 50;

export class Moving {
  /** A move that is being made. @type {Plan | null} */
  #plan = null;
  #bands = /** @type {(Band & { floor: Path2D, edge: Path2D })[]} */ ([]);
  #reachAsked = 0;
  #asking = false;
  #unsent = /** @type {Spots | null} */ (null);

  /** @param {BattleMap} map */
  constructor(map) {
    this.map = map;
  }

  get planning() {
    return Boolean(this.#plan);
  }

  get waiting() {
    return this.#plan?.waiting;
  }

  /** @param {string[]} ids */
  select(ids) {
    const { map } = this;
    this.#drop();
    map.selected = new Set(ids);
    map.pins?.choose();
    map.showOptions();
    map.repaint();
    this.showReach();
  }

  // Bands of squares by price, for the selected token or else for one's own whose turn it is.
  async showReach() {
    const { map } = this;
    const meant = (/** @type {Token} */ { id, turn }) => (map.selected.size ? map.selected.has(id) : turn && !map.gm);
    const token = map.all("token").find((each) => each.priced && meant(each));
    const asked = ++this.#reachAsked;
    const { bands = [] } = (token && (await ask("reachable", { token: token.id }).catch(() => null))) ?? {};
    if (asked !== this.#reachAsked || !(bands.length || this.#bands.length)) return;
    this.#bands = bands.map((band) => ({ ...band, floor: map.grid.area(band.squares), edge: polylines(band.edges) }));
    map.repaint(true);
  }

  /** @param {Point} at @param {Press} event @returns {Stroke} */
  begin(at, event) {
    const { map } = this;
    const token = map.tokenAt(at);
    const door = map.doorAt(at);
    const onHandle = map.things[event.target?.value ?? ""]?.kind === "door";
    const thing = (onHandle && door) || token || door || map.stairsAt(at);
    if (event.shiftKey && !token) return this.box(at);
    const stepping = event.pointerType === "touch" && map.selected.size > 0;
    const pin = map.pins?.at(at, Boolean(thing) || stepping);
    if (map.pins && pin) return map.pins.begin(pin);
    const tap = () => {
      const leader = map.token([...map.selected][0]);
      if (thing) this.press(thing, event);
      else if (event.pointerType === "touch" && leader?.mine && map.plays) this.#offer(leader, at);
      else this.select([]);
    };
    if (!token?.mine || !map.plays) return { tap };
    return {
      tap,
      move: (to, { altKey }) => {
        if (!map.selected.has(token.id)) this.select([token.id]);
        this.#propose(token, [token.at[0] + to[0] - at[0], token.at[1] + to[1] - at[1]], altKey);
      },
      end: () => this.commit(),
      cancel: () => this.#drop(),
    };
  }

  /** @param {Point} from @returns {Stroke} */
  box(from) {
    const { map } = this;
    const token = map.tokenAt(from);
    if (token && map.selected.has(token.id)) return this.begin(from, { shiftKey: true });
    const cancel = () => map.show("box", null);
    return {
      cancel,
      tap: () => (token ? this.press(token, { shiftKey: true }) : this.select([])),
      move: (to) => map.showBox("box", [...from, ...to]),
      end: (to) => {
        cancel();
        const inside = (/** @type {Token} */ { at }) => at.every((x, axis) => (x - from[axis]) * (x - to[axis]) <= 0);
        this.select(map.all("token").flatMap((each) => (each.mine && inside(each) ? each.id : [])));
      },
    };
  }

  /** The action bar's Move: a tap says where to, and the price follows the pointer. @param {Token} token */
  askWhere(token) {
    const { map } = this;
    this.select([token.id]);
    const hover = (/** @type {Point} */ at) => this.#propose(map.token(token.id), at);
    /** @type {Step} */
    const tapped = (at, { pointerType }) => {
      hover(at);
      // A finger has not seen the price yet.
      if (pointerType === "touch") this.#offer(map.token(token.id), at);
      else this.commit();
    };
    map.askWhere(`Tap where ${token.name} goes.`, tapped, hover);
  }

  /** @param {Thing} thing @param {Press} press */
  press(thing, { shiftKey: adding }) {
    const { map } = this;
    if (thing.kind === "door") return map.send("swing_door", { door: thing.id, open: !thing.open });
    if (thing.kind === "pin") return map.pins?.open(thing);
    if (thing.kind === "stairs") return map.plays && map.takeStairs(thing);
    if (thing.kind === "token" && thing.character && map.offerTarget(thing.character)) return;
    const ids = new Set(adding ? map.selected : []);
    if (!ids.delete(thing.id)) ids.add(thing.id);
    this.select([...ids]);
    map.tokens.focus(thing.id);
  }

  /** @param {Pen} pen */
  paintReach(pen) {
    const pixel = 1 / this.map.camera.zoom;
    pen.fillStyle = "#ffffff12";
    for (const { floor } of this.#bands) pen.fill(floor);
    for (const { edge } of this.#bands) {
      stroke(pen, edge, "#10111466", 4 * pixel);
      stroke(pen, edge, "#bfe3ff", 1.5 * pixel);
    }
    for (const { cost, mark } of this.#bands) if (mark) write(pen, cost, mark, 12 * pixel, "#bfe3ff");
  }

  /** @param {Pen} pen */
  paint(pen) {
    if (!this.#plan) return;
    const { map } = this;
    const { leader, spots, label = "", barred } = this.#plan;
    const to = spots[leader.id];
    for (const [id, at] of Object.entries(spots)) {
      const token = map.token(id);
      if (token) map.tokens.ghost(pen, token, at, barred ? "#ff6b5e" : undefined);
    }
    const pixel = 1 / map.camera.zoom;
    write(pen, label, [to[0], to[1] - leader.size / 2 - 26 * pixel], 16 * pixel, barred ? "#ffb4ad" : "#fff");
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { map } = this;
    const token = map.token(event.target.closest("button")?.value);
    if (event.key === "Escape") return this.#plan ? this.#drop() : this.select([]);
    if (event.key === "Enter" && this.#plan) this.commit();
    else if (ARROWS[event.key] && token?.mine && map.plays) {
      if (!map.selected.has(token.id)) this.select([token.id]);
      const from = this.#plan?.spots[token.id] ?? map.spotOf(token);
      const to = map.grid.step(from, ARROWS[event.key], event.shiftKey);
      this.#offer(token, to);
      if (!map.camera.shows(to, -1)) map.camera.centre(to);
      // Where moving has a price, the steps add up to one move that Enter makes.
      if (!token.priced) this.commit();
    } else return;
    event.preventDefault();
  }

  /** @param {Token | undefined} leader @param {Point} to */
  #offer(leader, to) {
    this.#propose(leader, to);
    if (this.#plan) this.#plan.waiting = true;
    this.map.showOptions();
  }

  /** @param {Token | undefined} leader @param {Point} wanted */
  #propose(leader, wanted, loose = false) {
    if (!leader) return;
    const { map } = this;
    const to = map.snap(wanted, leader.size, loose);
    if (this.#plan?.leader === leader && !apart(to, this.#plan.spots[leader.id])) return;
    const party = map.all("token").filter((each) => each.mine && map.selected.has(each.id));
    const shift = to.map((value, axis) => value - map.spotOf(leader)[axis]);
    const shifted = (/** @type {Token} */ token) => map.spotOf(token).map((value, axis) => value + shift[axis]);
    const spots = Object.fromEntries(party.map((each) => [each.id, map.snap(shifted(each), each.size, loose)]));
    this.#plan = { ...this.#plan, leader, spots };
    map.showOptions();
    map.repaint();
    this.#relay(spots);
    this.#price();
  }

  /** @param {Spots} spots */
  #relay(spots) {
    const send = () => {
      tell({ type: "drag", spots: this.#unsent });
      this.#unsent = null;
    };
    if (!this.#unsent) setTimeout(send, RELAY_EVERY);
    this.#unsent = { ...this.#unsent, ...spots };
  }

  // One question at a time, so that a slow link prices the latest square and not every one passed over.
  async #price() {
    if (this.#asking || !this.#plan) return;
    const { leader, spots } = this.#plan;
    this.#asking = true;
    const move = { token: leader.id, to: spots[leader.id], free: this.map.option("free")?.checked };
    const answer = await ask("price_move", move).catch(() => null);
    this.#asking = false;
    if (!this.#plan) return;
    Object.assign(this.#plan, answer);
    this.map.say(answer?.label);
    this.map.repaint();
    if (this.#plan.spots !== spots) this.#price();
  }

  async commit() {
    if (!this.#plan) return;
    const { map } = this;
    const { spots, leader } = this.#plan;
    this.#drop();
    map.tokens.focus(leader.id);
    if (!apart(spots[leader.id], map.spotOf(leader))) return;
    for (const [id, at] of Object.entries(spots)) map.placed.set(id, at);
    await map.send("move_tokens", { spots, free: map.option("free")?.checked });
    for (const [id, at] of Object.entries(spots)) if (map.placed.get(id) === at) map.placed.delete(id);
    map.repaint();
  }

  #drop() {
    if (!this.#plan) return;
    this.#relay(Object.fromEntries(Object.keys(this.#plan.spots).map((id) => [id, null])));
    this.#plan = null;
    this.map.say("");
    this.map.showOptions();
    this.map.repaint();
  }
}
