/** A point's neighbours in the data, set against its neighbours on the map. */

import { squaredDistance } from "./similarity.js";

/**
 * How many neighbours to judge a point by: ten, or a fifth of a small set.
 * @param {number} points
 */
function neighbourCount(points) {
  return Math.max(1, Math.min(10, Math.floor(points / 5)));
}

/**
 * The other points with the highest scores, best first.
 * @param {number} points
 * @param {number} self
 * @param {number} count
 * @param {(index: number) => number} score
 */
export function best(points, self, count, score) {
  /** @type {{ index: number, value: number }[]} */
  const found = [];
  let toBeat = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < points; index++) {
    const value = score(index);
    if (index === self || !(value > toBeat)) continue;
    found.splice(found.findLastIndex((other) => other.value >= value) + 1, 0, { index, value });
    if (found.length > count) found.pop();
    if (found.length === count) toBeat = found[count - 1].value;
  }
  return found.map(({ index }) => index);
}

/**
 * `judged` lists the kept and the missed in order. As in reliability, a tie in the data is settled in
 * the map's favour.
 * @param {number[]} nearest in the data, in order, with any that tie with the last
 * @param {Float32Array} positions
 * @param {number} dims
 * @param {number} self
 */
export function judgeNeighbours(nearest, positions, dims, self) {
  const points = positions.length / dims;
  const nearness = (/** @type {number} */ j) => -squaredDistance(positions, dims, self, j);
  const onMap = best(points, self, neighbourCount(points), nearness);
  const kept = nearest.filter((index) => onMap.includes(index));
  const intruders = onMap.filter((index) => !kept.includes(index));
  const missed = nearest.filter((index) => !kept.includes(index)).slice(0, intruders.length);
  const judged = nearest.filter((index) => kept.includes(index) || missed.includes(index));
  return { judged, kept, missed, intruders };
}
