// The battle map: the things that the server has sent, the tool in hand, and when to paint.

import { find, fire, hear, on } from "../../dom.js";
import { closeDialog, complain, dialog, openDialog, root, toast } from "../../live/panels.js";
import { send } from "../../live/socket.js";
import { ARROWS, apart, Camera, gap, middleOf } from "./camera.js";
import { FogOfWar, Grid, Gridless, Ground, NIGHT } from "./painting.js";
import { BUTTON, Tokens } from "./tokens.js";

/** @type {Record<string, string>} */
const TOOL_MODULES = {
  ruler: "sketching",
  draw: "sketching",
  fog: "revealing",
  walls: "walls",
  ping: "pings",
  lights: "lights",
};
const [FOLLOWING, AIMING] = [28, 10]; // the fewest pixels a square that the view goes out to, by itself and for a form
const NEED_IT_ALL = ["select", "walls"]; // tools that wait for the last of a long map
const NEWS_LASTS = 2400;
const DRAG_LASTS = 8000; // a drag that is never ended, because its sender dropped off

export class BattleMap {
  root = find("#map");
  options = find("form.map-options");
  canvases = this.root.querySelectorAll("canvas");
  gm = root.dataset.role === "gm";
  plays = "plays" in this.root.dataset;
  things = /** @type {Things} */ ({});
  selected = /** @type {Set<string>} */ (new Set());
  placed = /** @type {Map<string, Point>} */ (new Map()); // where tokens were dropped, until the server has answered
  tool = "move";
  #partial = false; // some tokens or walls have yet to arrive
  grid = new Grid({ columns: 0, rows: 0 });
  pins = /** @type {import("./pins.js").Pins | undefined} */ (undefined);
  moving = /** @type {Moving | undefined} */ (undefined);
  #loading = /** @type {Promise<Moving> | undefined} */ (undefined);
  #failures = 0;
  #pushedFor = /** @type {Box[] | null} */ (null);
  #aim = ""; // whom the open form was last framed for
  #controls = /** @type {import("./controls.js").Controls | undefined} */ (undefined);
  #kinds = new Map();
  #overlays = new Map();
  /** @type {Record<string, Tool>} */
  #tools = {
    move: (_, at, press) => this.#begin("begin", at, press),
    select: (_, at, press) => this.#begin("box", at, press),
  };
  #bound = ""; // a scene that is being opened for the tap that is awaited
  #skip = /** @type {(() => unknown) | undefined} */ (undefined); // passes over the tap that is awaited
  #frame = 0;
  #groundStale = true;
  #hover = /** @type {((at: Point) => unknown) | undefined} */ (undefined); // follows the pointer until a tap says where

  constructor() {
    const begin = (/** @type {Point} */ at, /** @type {Press} */ press) =>
      this.scene && !(this.#partial && NEED_IT_ALL.includes(this.tool))
        ? this.#tools[this.option(this.tool)?.value ?? this.tool]?.(this, at, press)
        : undefined;
    this.camera = new Camera(find(".map-view"), begin, () => this.repaint(true));
    this.fog = new FogOfWar(this);
    this.ground = new Ground(this);
    this.tokens = new Tokens(this, find(".map-things"));
    this.#listen();
    this.pick("move");
  }

  get scene() {
    return /** @type {Scene} */ (this.things.scene); // no tool works without one
  }

  // How far off a finger may be, in squares.
  get slack() {
    return 16 / this.camera.zoom;
  }

  /** @template {keyof Kinds} K @param {K} kind @returns {Kinds[K][]} */
  all(kind) {
    if (!this.#kinds.has(kind)) {
      const found = /** @type {Token[]} */ (Object.values(this.things)).filter((each) => each.kind === kind);
      found.sort((one, other) => other.size - one.size || Number(!!one.mine) - Number(!!other.mine));
      this.#kinds.set(kind, found);
    }
    return this.#kinds.get(kind);
  }

  token(id = "") {
    const thing = this.things[id];
    return thing?.kind === "token" ? thing : undefined;
  }

  /** Where a token is, or has just been dropped. @param {Token} token */
  spotOf({ id, at }) {
    return this.placed.get(id) ?? at;
  }

  /** The tokens from the bottom up: a pile lies under whoever stands on it. */
  get stacked() {
    const tokens = this.all("token");
    return [...tokens.filter(({ pile }) => pile), ...tokens.filter(({ pile }) => !pile)];
  }

  /** @param {Point} at */
  tokenAt(at) {
    const within = (reach = 0) =>
      this.stacked.findLast((each) => apart(at, this.spotOf(each)) < Math.max(each.size / 2, reach));
    return within() ?? (this.doorAt(at) ? undefined : within(this.slack));
  }

  /** @param {Point} at */
  doorAt(at) {
    return this.all("door").find(({ line }) => gap(at, line) < Math.min(0.4, this.slack));
  }

  /** @param {Point} at */
  stairsAt(at) {
    return this.all("stairs").find((each) => apart(at, each.at) < Math.max(0.5, this.slack));
  }

  /** A player goes by them, and the GM is asked who does. @param {Stairs} stairs */
  takeStairs({ id }) {
    const fields = { stairs: id, tokens: [...this.selected] };
    return this.gm ? openDialog({ name: "stairs", ...fields }).catch(complain) : this.send("take_stairs", fields);
  }

  /** @param {Point} at @param {number} size */
  snap(at, size, loose = false) {
    return loose ? at : this.grid.snap(at, size);
  }

  /** @param {Point} at */
  snapToHalves(at, loose = false) {
    return loose ? at : this.grid.corner(at);
  }

  /** @param {string} name */
  option(name) {
    return /** @type {HTMLInputElement | null} */ (this.options.elements.namedItem(name));
  }

  /** @param {string} type @param {Fields} fields */
  send = (type, fields) => send({ type, ...fields }).catch(complain);

  say(text = "", lasting = 0) {
    const line = find(".map-says");
    line.textContent = text;
    if (lasting) setTimeout(() => line.textContent === text && this.say(""), lasting);
  }

  // Paints something passing over the tokens, until it is replaced, or taken away with null.
  /** @param {string | symbol} key @param {Paint | null} paint */
  show(key, paint, lasting = 0) {
    if (paint) this.#overlays.set(key, paint);
    else this.#overlays.delete(key);
    if (lasting) setTimeout(() => this.#overlays.get(key) === paint && this.show(key, null), lasting);
    this.repaint();
  }

  /** @param {string} key @param {Box} box */
  showBox(key, [x1, y1, x2, y2]) {
    this.show(key, (pen) => {
      Object.assign(pen, { fillStyle: "#ffd34d30", strokeStyle: "#ffd34d", lineWidth: 2 / this.camera.zoom });
      pen.fillRect(x1, y1, x2 - x1, y2 - y1);
      pen.strokeRect(x1, y1, x2 - x1, y2 - y1);
    });
  }

  /** While an action's form is open, a tap on a token chooses it there. @param {string} character */
  offerTarget(character) {
    const choice = dialog.querySelector(`[data-docked] input[value="${CSS.escape(character)}"]`);
    choice?.click();
    return Boolean(choice);
  }

  repaint(ground = false) {
    this.#groundStale ||= ground;
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  showOptions() {
    const chosen = [...this.selected].map((id) => this.token(id));
    /** @type {Fields} */
    const shown = {
      dark: this.scene && this.scene.fog !== "off" && !this.all("ground").length,
      partial: this.#partial,
      go: this.moving?.waiting,
      cancel: this.moving?.waiting || this.tool === "point",
      join: this.things.absent,
      pin: this.pins?.chosen,
      skip: this.#skip,
      free: chosen.some((each) => each?.priced) || this.option("free")?.checked,
    };
    for (const each of this.options.querySelectorAll("[data-does]")) each.hidden = !shown[each.dataset.does];
    const variant = this.option(this.tool)?.value;
    for (const each of this.options.querySelectorAll("[data-with]")) each.hidden = each.dataset.with !== variant;
    for (const each of this.options.querySelectorAll("[data-for]"))
      each.hidden = !each.matches(`[data-for~=${this.tool}]`);
    if (this.things.absent?.label) find("[data-does=join]").textContent = this.things.absent.label;
    if (shown.pin) find("[data-does=pin]").textContent = `Edit pin ${shown.pin.label}`;
    if (this.gm && this.scene) find("select[name=lighting]", this.options).value = this.scene.lighting;
    if (this.gm && this.scene) find("select[name=mode]", this.options).value = this.scene.fog;
    if (this.#controls) this.#controls.update();
    else if (chosen.length && this.plays) this.#loadControls();
  }

  /** Does something with `moving`, in its turn if that has yet to arrive. @template R @param {(moving: Moving) => R} work */
  #withMoving(work) {
    // A browser never asks again for a module that has failed, unless its address differs.
    this.#loading ??= import(`./moving.js${this.#failures ? `?${this.#failures}` : ""}`).then(
      ({ Moving }) => (this.moving = new Moving(this)),
      () => {
        [this.#loading, this.#failures] = [undefined, this.#failures + 1];
        throw new Error("The server could not be reached. Try again.");
      },
    );
    return this.moving ? work(this.moving) : this.#loading.then(work, complain);
  }

  /** A press that comes before `moving` is played back to it. @param {"begin" | "box"} how @param {Point} at @param {Press} press @returns {Stroke} */
  #begin(how, at, press) {
    if (this.moving) return this.moving[how](at, press);
    const begun = Promise.resolve(this.#withMoving((moving) => moving[how](at, press)));
    /** @type {(step: keyof Stroke) => any} */
    const later = (step) => (/** @type {Point} */ to, /** @type {Press} */ event) =>
      begun.then((stroke) => stroke?.[step]?.(to, event));
    const drags =
      how === "box" ||
      press.shiftKey ||
      (this.plays && this.tokenAt(at)?.mine) ||
      (this.gm && this.pins?.at(at, false));
    return { tap: later("tap"), end: later("end"), cancel: later("cancel"), move: drags ? later("move") : undefined };
  }

  #showReach() {
    const due = !this.gm && this.all("token").some(({ priced, turn }) => priced && turn);
    if (this.moving || due) this.#withMoving((moving) => moving.showReach());
  }

  async #loadControls() {
    const { Controls } = await import("./controls.js");
    this.#controls ??= new Controls(this);
    this.#controls.update();
  }

  async #loadPins() {
    const { Pins } = await import("./pins.js");
    this.pins ??= new Pins(this);
    this.repaint();
  }

  #paint() {
    this.#frame = 0;
    const { camera } = this;
    if (!this.scene || !camera.width) return;
    if (this.#groundStale) {
      this.#groundStale = false;
      const pen = camera.pen(this.canvases[0], NIGHT);
      this.ground.paint(pen);
      this.moving?.paintReach(pen);
      this.tokens.layer.style.transform = `translate(${camera.left}px, ${camera.top}px) scale(${camera.zoom / BUTTON})`;
    }
    const pen = camera.pen(this.canvases[1]);
    this.tokens.paint(pen, chosenIn(dialog));
    this.pins?.paint(pen);
    this.moving?.paint(pen);
    for (const paint of this.#overlays.values()) paint(pen);
    this.#controls?.place();
  }

  /** @param {MapChanges} changes */
  #receive({ reset, set, drop, left }) {
    const late = this.#partial;
    this.#partial = Boolean(left);
    this.tokens.layer.ariaBusy = `${this.#partial}`;
    const [sceneBefore, pictureBefore] = [this.scene?.id, this.scene?.picture?.width];
    const gone = reset ? Object.keys(this.things).filter((id) => !(id in set)) : drop;
    const sighted = /** @type {Token[]} */ ([]);
    const moved = /** @type {[Token, Point][]} */ ([]);
    let [ground, fog] = [false, false];
    let followed = /** @type {Token | undefined} */ (undefined);
    for (const id of [...gone, ...Object.keys(set)]) {
      const [before, thing] = [this.things[id], set[id]];
      ground ||= (thing ?? before).kind !== "token";
      fog ||= id === "fog" || id === "scene" || (thing ?? before).kind === "ground";
      if (!before && thing.kind === "token" && thing.character) sighted.push(thing);
      if (thing?.kind === "token") {
        const was = before?.kind === "token" ? before : undefined;
        const walked = was && apart(was.at, thing.at);
        if (walked) moved.push([thing, was.at]);
        const own = !this.gm && thing.mine;
        if (thing.turn && !was?.turn && (own || this.gm || !this.plays)) followed = thing;
        else if (own && (walked || !was?.mine)) followed ??= thing;
      }
      this.tokens.changed(id, thing);
      if (thing) this.things[id] = Object.assign(thing, thing.kind && { id });
      else delete this.things[id];
      if (!thing) this.selected.delete(id);
    }
    this.#kinds.clear();
    if (!this.pins && this.all("pin").length) this.#loadPins();
    if (set.scene) this.#takeGrid(set.scene);
    const revealed = fog ? this.fog.changed() : undefined;
    if (this.scene && (this.scene.id !== sceneBefore || this.scene.picture?.width !== pictureBefore)) {
      this.camera.cancel();
      if (this.tool === "point" && this.scene.id !== this.#bound) this.#cancel();
      this.#overlays.clear();
      this.#arrive();
      if (!reset) fire("table:scene");
    } else if (this.scene) {
      if (!reset) for (const [token, from] of moved) this.tokens.glide(token, from);
      // Ground that the party walks into sight of is no news.
      this.#follow(followed, this.gm || late ? [] : sighted, moved.length ? undefined : revealed);
    }
    this.#showReach();
    this.showOptions();
    this.repaint(ground);
  }

  // Hexes load on first use, and till then the scene has no grid.
  /** @param {Scene} scene */
  async #takeGrid(scene) {
    const squarelyNamed = this.grid.nameOf === Grid.prototype.nameOf;
    this.grid = new (scene.grid && !scene.hexes ? Grid : Gridless)(scene);
    if (scene.grid && scene.hexes) {
      const { Hexes } = await import("./hexes.js");
      if (scene !== this.scene) return;
      this.grid = new Hexes(scene);
      this.#showReach();
      this.repaint(true);
    } else if (squarelyNamed) return;
    for (const each of [...this.all("token"), ...this.all("stairs"), ...this.all("pin")])
      this.tokens.changed(each.id, each);
  }

  get #known() {
    const known = this.gm || !this.things.fog ? [] : this.fog.extent;
    return known.length ? known : [0, 0, this.scene.columns, this.scene.rows];
  }

  // A player's own character, or for anyone else, whoever has the turn.
  get #lead() {
    const own = this.all("token").filter(({ mine }) => mine && !this.gm);
    return (own.length ? own : this.all("token")).find(({ turn }) => turn) ?? own[0];
  }

  #fit() {
    this.camera.fit(around(this.#known, 0.25));
  }

  // A scene with nobody on it is being prepared, and is wanted whole.
  #arrive() {
    this.#pushedFor = null;
    const figures = this.all("token").filter(({ character }) => character);
    const party = figures.filter(({ side }) => side === "party");
    const lead = this.#lead ?? party[0] ?? figures[0];
    if (!lead) return this.#fit();
    const near = figures.filter(({ at }) => apart(at, lead.at) < 12);
    this.camera.fill(around(this.#known, 0), [boxOf(near), boxOf([lead])]);
  }

  /** @param {Token | undefined} followed @param {Token[]} sighted @param {Box} [revealed] */
  #follow(followed, sighted, revealed) {
    if (sighted.length) this.say(`Now in view: ${sighted.map((each) => each.name).join(", ")}`, NEWS_LASTS);
    const lead = followed ?? this.#lead;
    const news = sighted.length ? boxOf(sighted) : revealed;
    // An open form keeps its target in view, and a tool in hand keeps the ground still.
    if (!(followed || news) || this.#aim || !["move", "select"].includes(this.tool)) return;
    const boxes = [news, lead && boxOf([lead])].filter((box) => box !== undefined);
    this.camera.bring([around(boxes.flat(), 0), ...boxes], sighted.length ? AIMING : FOLLOWING);
  }

  // An action's form lists the likeliest target first.
  #frameForm() {
    const form = dialog.querySelector("form[data-docked]");
    const chosen = chosenIn(dialog);
    const targets = chosen.length ? chosen : [form?.querySelector(".people input")?.value];
    const who = form ? [JSON.parse(form.dataset.command ?? "{}").actor, ...targets] : [];
    const tokens = who.flatMap((id) => this.all("token").find(({ character }) => id && character === id) ?? []);
    const aim = tokens.map(({ id }) => id).join();
    if (aim && aim !== this.#aim) {
      const boxes = [boxOf(tokens), boxOf(tokens.slice(-1))];
      if (this.camera.bring(boxes, AIMING) || this.#pushedFor) this.#pushedFor = boxes;
    } else if (!aim && this.#pushedFor) {
      // The form pushed the map aside, and would leave a blank where it was.
      this.camera.bring(this.#pushedFor, AIMING, around(this.#known, 0));
      this.#pushedFor = null;
    }
    this.#aim = aim;
    this.repaint();
  }

  /** @param {string} tool */
  async pick(tool) {
    if (TOOL_MODULES[tool]) Object.assign(this.#tools, (await import(`./${TOOL_MODULES[tool]}.js`)).tools);
    this.tool = this.root.dataset.using = tool;
    for (const each of this.root.querySelectorAll("[data-tool]")) each.ariaPressed = `${each.dataset.tool === tool}`;
    this.say((this.option(tool)?.querySelector(":checked") ?? find(`[data-tool=${tool}]`)).dataset.hint);
    this.show("sketch", null);
    this.showOptions();
    this.repaint(true);
  }

  // Takes one tap, and then goes back to the hand.
  /** @param {string} hint @param {Step} tapped @param {(at: Point) => unknown} [hover] @param {() => unknown} [skip] */
  askWhere(hint, tapped, hover, skip) {
    fire("table:look", { sheet: "" });
    fire("table:scene");
    find("#stage").classList.remove("cast-shown");
    this.#hover = hover;
    this.#skip = skip;
    this.#tools.point = (_, at, press) => ({
      tap: () => {
        this.pick("move");
        tapped(at, press);
      },
    });
    this.tool = this.root.dataset.using = "point";
    this.say(hint);
    this.showOptions();
    this.camera.view.focus();
  }

  #cancel() {
    this.pick("move");
    this.moving?.select([]);
  }

  /** A reply can ask for another tap. One that can be skipped is part of a run, which a slip does not end.
   * @param {Message} command */
  #place(command) {
    const { type, hint = "Tap where they arrive.", skip, ...fields } = command;
    if (!this.scene) return toast("Open a scene first.");
    if (type === "add_stairs") return this.#link(fields);
    const answer = async (/** @type {Fields} */ given) => {
      const reply = /** @type {Fields | undefined} */ (await this.send(type, { ...fields, ...given }));
      if (!reply) return skip && this.#place(command);
      if (reply.again) this.#place({ type, ...fields, ...reply.again, hint: reply.hint, skip: reply.skip });
      else if (given === skip) this.pick("move");
      if (reply.done) toast(reply.done, "done");
      if (reply.opens) openDialog(reply.opens).catch(complain);
    };
    this.askWhere(hint, (near) => answer({ near }), undefined, skip && (() => answer(skip)));
  }

  /** @param {Fields} fields */
  #link(fields) {
    this.askWhere("Tap this end.", async (at) => {
      this.#bound = fields.to_scene;
      await this.send("prepare_scene", { scene: fields.to_scene });
      this.askWhere("Tap the other end.", async (to) => {
        this.#bound = "";
        await this.send("add_stairs", { ...fields, at, to });
      });
    });
  }

  /** @param {HTMLElement} button */
  #press(button) {
    const { tool, does, sends, fields = "{}" } = button.dataset;
    const [scene, tokens] = [this.scene?.id, [...this.selected]];
    if (tool) this.pick(tool);
    if (sends) this.send(sends, { scene, ...JSON.parse(fields) });
    const deed = {
      in: () => this.camera.magnify(1.4),
      out: () => this.camera.magnify(1 / 1.4),
      fit: () => this.#fit(),
      cast: () => (button.ariaPressed = `${find("#stage").classList.toggle("cast-shown")}`),
      go: () => this.moving?.commit(),
      cancel: () => this.#cancel(),
      join: () => {
        const fields = { scene, characters: this.things.absent?.characters };
        if (this.gm) this.#place({ type: "place_characters", ...fields });
        else this.send("place_characters", fields);
      },
      stairs: () => this.takeStairs(/** @type {Stairs} */ (this.stairsAt(this.token(tokens[0])?.at ?? []))),
      skip: () => this.#skip?.(),
      pin: () => openDialog({ name: "pin", pin: this.pins?.chosen?.id }).catch(complain),
      tokens: () => openDialog({ name: "add_tokens", scene }).catch(complain),
    }[does];
    deed?.();
  }

  /** Someone else's drag, until it ends with null. @param {string} id @param {Point | null} at */
  #showDrag(id, at) {
    const token = this.token(id);
    this.show(id, at && token ? (pen) => this.token(id) && this.tokens.ghost(pen, token, at) : null, DRAG_LASTS);
  }

  /** The action bar's Move asks for a spot, in place of its form. @param {HTMLElement} button @param {Event} event */
  #offerMove({ dataset }, event) {
    const token = this.all("token").find((each) => each.character === dataset.moves);
    if (!token || !this.scene.live || !this.plays) return;
    event.stopPropagation();
    closeDialog();
    this.#withMoving((moving) => moving.askWhere(token));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const token = this.token(event.target.closest("button")?.value);
    if (!this.moving && ARROWS[event.key] && token?.mine && this.plays) event.preventDefault();
    this.#withMoving((moving) => moving.key(event));
  }

  /** Left to itself, a browser leaves the table to show a dropped file. @param {DragEvent} event */
  async #offerFile(event) {
    if (!event.dataTransfer?.types.includes("Files") || event.target.matches("[type=file]")) return;
    event.preventDefault();
    const [file] = event.type === "drop" ? event.dataTransfer.files : [];
    if (this.camera.view.contains(event.target)) (await import("./dropping.js")).offerFile(this, event, file);
  }

  #listen() {
    hear("socket:push", async ({ feeds, cues }) => {
      if (feeds?.battle_map) this.#receive(feeds.battle_map);
      if (cues) (await import("./cues.js")).showCues(this, cues);
    });
    // The table opens without `moving`, which is fetched at the first sign of a hand.
    for (const type of ["pointermove", "pointerdown", "keydown"])
      addEventListener(type, () => this.#withMoving(() => {}), { once: true, capture: true });
    this.camera.view.addEventListener("keydown", (event) => this.#key(event), { capture: true });
    for (const type of /** @type {const} */ (["pointerover", "pointerout", "focusin", "focusout"]))
      on(type, ".map-things button", () => this.repaint());
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
      on(type, "html", (_, event) => this.#offerFile(event));
    hear("socket:relay", async ({ name, data }) => {
      if (name === "drag") for (const [id, at] of Object.entries(data.spots)) this.#showDrag(id, at);
      if (name === "beacon" && data.scene === this.scene?.id) (await import("./pings.js")).showPing(this, data);
    });
    hear("table:where", (command) => this.#place(command));
    hear("table:drawn", (drawn) => drawn === dialog && this.#frameForm());
    on("change", "#dialog", () => this.#frameForm());
    on("click", "[data-moves]", (button, event) => this.#offerMove(button, event), true);
    on("click", "#stage button", (button) => this.#press(button));
    on(
      "click",
      ".map-things button",
      ({ value }, event) => event.detail || this.#withMoving((moving) => moving.press(this.things[value], event)),
    );
    on("focusin", ".map-things button", ({ value }) => {
      const thing = this.things[value];
      const spot = thing.kind === "door" ? middleOf(thing.line) : "at" in thing && thing.at;
      if (spot && !this.camera.shows(spot)) this.camera.centre(spot);
    });
    on("submit", ".map-options", (_, event) => event.preventDefault());
    on("change", ".map-options select[name], .map-options input[name]", ({ name, value }) => {
      if (name === "mode") this.send("set_fog", { scene: this.scene.id, fog: value });
      else if (name === "lighting") this.send("edit_scene", { scene: this.scene.id, lighting: value });
      else this.pick(this.tool);
    });
    on("keydown", ".map-view", (_, { key }) => key === "Escape" && this.tool === "point" && this.#cancel());
    this.camera.view.addEventListener("pointermove", (event) => {
      const hovering = this.tool === "point" && event.pointerType === "mouse" && !this.camera.held;
      if (hovering) this.#hover?.(this.camera.under(event));
    });
  }
}

/** @param {Line} points @param {number} margin @returns {Box} */
function around(points, margin) {
  const axes = [0, 1].map((axis) => points.filter((_, index) => index % 2 === axis).sort((one, other) => one - other));
  return [...axes.map((axis) => axis[0] - margin), ...axes.map((axis) => axis[axis.length - 1] + margin)];
}

/** With room for their names. @param {Token[]} tokens */
const boxOf = (tokens) =>
  around(
    tokens.flatMap(({ at: [x, y], size }) => [x - size / 2, y - size / 2, x + size / 2, y + size / 2]),
    0.6,
  );

/** The characters who are ticked in an action's form. @param {Element} within */
const chosenIn = (within) =>
  [...within.querySelectorAll("[data-docked] .people input[value]:checked")].flatMap(({ value }) => value || []);

new BattleMap();
