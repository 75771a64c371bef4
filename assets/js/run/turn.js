/** The turn that a comparison gave a map, in a link: its matrix, column by column. */

/** @import { Matrix } from "../maths/procrustes.js" */

import { nearestOrthogonal } from "../maths/procrustes.js";

/** @param {Matrix | null} [turn] */
export function formatTurn(turn) {
  return turn ? String(turn.flat().map((entry) => Number(entry.toFixed(4)))) : null;
}

/**
 * The nearest true turn to a link's numbers, so that no link can distort a map.
 * @param {string | null} text
 */
export function readTurn(text) {
  const entries = text ? text.split(",").map(Number) : [];
  const dims = Math.sqrt(entries.length);
  if (![1, 2, 3].includes(dims) || !entries.every((entry) => Math.abs(entry) <= 1)) return null;
  const column = (/** @type {number} */ j) => entries.slice(j * dims, (j + 1) * dims);
  return nearestOrthogonal(Array.from({ length: dims }, (_, j) => column(j)));
}
