/** Whether several maps can be read with one legend, on the screen and in a figure. */

/** @import { Paint } from "../../run/paint.js" */

/**
 * Maps differ where each has numbers of its own, such as σ, or clusters of its own.
 * @param {Paint[]} paints
 */
export function shareOneLegend(paints) {
  const legends = paints.map(({ column, scale, keys = [] }) =>
    JSON.stringify([column?.title, scale, keys.map(({ name, swatch }) => [name, swatch])]),
  );
  return new Set(legends).size <= 1;
}
