// The selected tokens' buttons, which stay beside them. Loaded when a token is first selected.

import { find, on } from "../../dom.js";
import { dialog } from "../../live/panels.js";

const CLEAR = 10; // pixels from the token
const PLATE = 26; // more pixels under it, for its name
const ASIDE = [0, 16, 32]; // and farther off, to leave a neighbour clear
const OVER = 56; // pixels at the top and foot of the view, where other buttons lie

export class Controls {
  bar = find(".map-controls");
  #chosen = /** @type {Token[]} */ ([]);
  #moved = {}; // a selection that has been dragged, whose owner wants to see the ground around it

  /** @param {BattleMap} map */
  constructor(map) {
    this.map = map;
    on("keydown", "#map button", (button, event) => this.#key(button, event));
  }

  update() {
    const { map, bar } = this;
    this.#chosen = [...map.selected].flatMap((id) => map.token(id) ?? []);
    if (map.moving?.planning) this.#moved = map.selected;
    const offered = this.#chosen.length ? this.#offered() : {};
    for (const button of bar.querySelectorAll("button")) {
      const attributes = offered[button.name];
      if (!attributes && button === document.activeElement) map.tokens.focus(this.#chosen[0]?.id);
      button.hidden = !attributes;
      const { label, icon, ...data } = attributes || {};
      if (label) find("span", button).textContent = label;
      if (icon) find("use", button).setAttribute("href", `#i-${icon}`);
      for (const [name, value] of Object.entries(data))
        button.dataset[name] = typeof value === "string" ? value : JSON.stringify(value);
    }
    bar.ariaLabel = `Controls for ${this.#chosen.length === 1 ? this.#chosen[0].name : "the selected tokens"}`;
    this.place();
  }

  /** The `data-` attributes of each button that applies. @returns {Fields} */
  #offered() {
    const { map } = this;
    const [chosen, tokens] = [this.#chosen, this.#chosen.map(({ id }) => id)];
    const stairs = chosen[0].mine && !map.moving?.planning && map.stairsAt(chosen[0].at) && {};
    if (this.#moved === map.selected) return { stairs };
    const only = chosen.length === 1 ? chosen[0] : undefined;
    const actor = only?.character;
    const offer = (/** @type {string} */ action) => actor && { opens: { name: "offer", action, actor } };
    const hidable = chosen.filter(({ side, hidden }) => side !== "party" || hidden);
    const hidden = hidable.some((each) => !each.hidden);
    const fresh = chosen.some(({ character }) => character && !map.things.fight?.characters.includes(character));
    return {
      damage: offer("damage"),
      heal: offer("heal"),
      effects: offer("add_condition"),
      hide: hidable.length && {
        ...(hidden ? { label: "Hide", icon: "eye-off" } : { label: "Show", icon: "eye" }),
        command: { type: "edit_tokens", tokens: hidable.map(({ id }) => id), hidden },
      },
      loot: only && (!actor || only.down) && { command: { type: "search", holder: actor ?? only.id } },
      light: only?.mine && { opens: { name: "token_light", token: only.id } },
      sheet: actor && { sheet: actor },
      fight: fresh && map.scene.live && { command: { type: "start_fight", tokens } },
      edit: { opens: { name: "token_settings", tokens } },
      stairs,
    };
  }

  // Above the tokens or below them, whichever has room and covers fewer things to tap, and never off the view.
  place() {
    const { map, bar } = this;
    const { camera } = map;
    const shown = this.#chosen.filter((each) => camera.shows(map.spotOf(each), each.size / 2));
    const inHand = ["move", "select"].includes(map.tool) && !dialog.querySelector("[data-docked]");
    bar.hidden = !(shown.length && inHand && bar.querySelector("button:not([hidden])"));
    if (bar.hidden) return;
    const edges = (/** @type {number} */ axis, /** @type {number} */ origin) => {
      const all = shown.flatMap((each) => [-0.5, 0.5].map((side) => map.spotOf(each)[axis] + side * each.size));
      return [Math.min(...all), Math.max(...all)].map((edge) => origin + edge * camera.zoom);
    };
    const [[left, right], [top, bottom]] = [edges(0, camera.left), edges(1, camera.top)];
    const { offsetWidth: wide, offsetHeight: high } = bar;
    const edge = Math.min(CLEAR, (camera.width - wide) / 2);
    const x = Math.max(edge, Math.min((left + right - wide) / 2, camera.width - wide - edge));
    const spots = [
      ...[...map.all("token"), ...map.all("stairs")].map(({ at }) => at),
      ...map.all("door").map(({ line: [x1, y1, x2, y2] }) => [(x1 + x2) / 2, (y1 + y2) / 2]),
    ];
    const covered = (/** @type {number} */ y) =>
      spots.filter((at) => {
        const [across, down] = [camera.left + at[0] * camera.zoom - x, camera.top + at[1] * camera.zoom - y];
        return across > 0 && across < wide && down > -camera.zoom / 2 && down < high + camera.zoom / 2;
      }).length;
    const roomy = ASIDE.flatMap((more) => [top - CLEAR - high - more, bottom + CLEAR + PLATE + more]).filter(
      (y) => y >= OVER && y + high <= camera.height - OVER,
    );
    const y = roomy.sort((one, other) => covered(one) - covered(other))[0] ?? OVER;
    bar.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }

  /** Tab takes them in straight after their token. @param {HTMLButtonElement} button @param {KeyboardEvent} event */
  #key(button, event) {
    const { map, bar } = this;
    if (bar.hidden) return;
    const buttons = [...bar.querySelectorAll("button")].filter((each) => !each.hidden);
    const token = this.#chosen[this.#chosen.length - 1].id;
    const here = buttons.indexOf(button);
    if (event.key === "Escape" && here >= 0) {
      map.tokens.focus(token);
      map.moving?.select([]);
    }
    if (event.key !== "Tab" || (here < 0 && (button.value !== token || event.shiftKey))) return;
    const next = buttons[here + (event.shiftKey ? -1 : 1)];
    if (next) next.focus();
    else map.tokens.focus(token);
    if (next || event.shiftKey) event.preventDefault(); // after the last, the browser goes on from the token
  }
}
