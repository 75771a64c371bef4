/** What tells the eye how large a plot is and which way it is turned. */

/** @import { Layer } from "./plot.js" */

import { themeColours } from "../../lib/surface.js";
import { rounded } from "../../lib/translation.js";
import { label, line } from "./strokes.js";

const MAX_BAR_PIXELS = 110;

/**
 * The largest of …, 1, 2, 5, 10, 20, … that is no more than a number.
 * @param {number} value
 */
export function roundDown(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([5, 2].find((digit) => digit * power <= value) ?? 1);
}

/** @type {Layer} */
export const scaleBar = {
  draw(context, { camera, surface }) {
    const { width, height, unit } = surface.size;
    const length = roundDown(Math.min(MAX_BAR_PIXELS * unit, width / 5) / camera.scale);
    const [left, y] = [12 * unit, height - 13 * unit];
    const right = left + length * camera.scale;
    const bracket = [
      [left, y - 4 * unit],
      [left, y],
      [right, y],
      [right, y - 4 * unit],
    ];
    line(context, bracket, themeColours().muted, unit);
    context.font = surface.font(11);
    label(context, rounded(length), [right + 6 * unit, y - 2 * unit], themeColours().muted);
  },
};

/**
 * The box around a 3-D plot.
 * @type {Layer}
 */
export const cage = {
  draw(context, { dims, bounds: { low, high }, camera, surface }) {
    if (dims !== 3) return;
    const corner = (/** @type {number} */ bits) =>
      camera.project(
        [0, 1, 2].map((axis) => (bits & (1 << axis) ? high : low)[axis]),
        3,
      );
    for (let bits = 0; bits < 8; bits++) {
      for (const edge of [1, 2, 4].filter((bit) => !(bits & bit))) {
        line(context, [corner(bits), corner(bits | edge)], themeColours().rule, surface.size.unit);
      }
    }
  },
};
