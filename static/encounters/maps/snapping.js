// Where a new wall meets those that stand. The smallest gap between two walls lets sight through.

import { apart, gap, wallsIn } from "./camera.js";

/** @param {BattleMap} map */
export const lines = (map) => [...map.all("walls").flatMap(wallsIn), ...map.all("door").map(({ line }) => line)];

export const endsOf = (/** @type {Line} */ line) => [line.slice(0, 2), line.slice(2)];

/** @template T @param {T[]} candidates @param {(each: T) => number} distance @param {number} reach @returns {T | undefined} */
function nearest(candidates, distance, reach) {
  return candidates.filter((each) => distance(each) < reach).sort((one, other) => distance(one) - distance(other))[0];
}

/** @param {BattleMap} map @param {Point} at */
export const lineAt = (map, at, reach = map.slack) => nearest(lines(map), (line) => gap(at, line), reach);

/** @param {BattleMap} map @param {Point} at */
export function endAt(map, at, reach = map.slack) {
  const near = lines(map).filter((line) => gap(at, line) < reach);
  return nearest(near.flatMap(endsOf), (end) => apart(end, at), reach);
}

/** The nearest point of a line. @param {Line} line @param {Point} at */
export function onto([x1, y1, x2, y2], [x, y]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1);
  const part = Math.max(0, Math.min(1, along));
  return [x1 + part * (x2 - x1), y1 + part * (y2 - y1)];
}

// From afar a finger covers several squares, and a corridor's far wall must not draw a corner to itself.
export const pull = (/** @type {BattleMap} */ map, most = 0.7) => Math.min(map.slack, most);

/** A corner goes to a wall's end, or else onto a wall, or else to the grid. @param {BattleMap} map @param {Point} at */
export function corner(map, at, loose = false) {
  const [line, free] = [lineAt(map, at, pull(map, 0.45)), map.snapToHalves(at, loose)];
  return endAt(map, at, pull(map)) ?? (line ? onto(line, free) : free);
}

/** Each side of a room goes to a wall that runs beside it, or else to the grid. @param {BattleMap} map @param {Box} box */
export function roomIn(map, box, loose = false) {
  const [all, reach] = [lines(map), pull(map, 0.45)];
  const squares = map.scene.grid && !map.scene.hexes && !loose;
  return box.map((edge, side) => {
    const [axis, other] = [side % 2, 1 - (side % 2)];
    const low = (/** @type {Line} */ line) => Math.min(line[other], line[other + 2]);
    const high = (/** @type {Line} */ line) => Math.max(line[other], line[other + 2]);
    const beside = all.filter(
      (line) => line[axis] === line[axis + 2] && low(line) < high(box) + reach && high(line) > low(box) - reach,
    );
    return nearest(beside, (line) => Math.abs(line[axis] - edge), reach)?.[axis] ?? (squares ? Math.round(edge) : edge);
  });
}
