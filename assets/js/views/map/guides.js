/** A plot's scale bar, and the box that shows which way a 3-D plot is turned. */

/** @import { Layer } from "./plot.js" */

import { themeColours } from "../../lib/surface.js";
import { rounded } from "../../lib/translation.js";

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
  draw(painter, { camera, surface }) {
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
    const colour = themeColours().muted;
    painter.lines([bracket], { colour, width: unit });
    painter.text(rounded(length), [right + 6 * unit, y - 2 * unit], { colour, size: 11 });
  },
};

/**
 * The box around a 3-D plot.
 * @type {Layer}
 */
export const boundingBox = {
  draw(painter, { dims, bounds: { low, high }, camera, surface }) {
    if (dims !== 3) return;
    const corner = (/** @type {number} */ bits) =>
      camera.project(
        [0, 1, 2].map((axis) => (bits & (1 << axis) ? high : low)[axis]),
        3,
      );
    const stroke = { colour: themeColours().rule, width: surface.size.unit };
    for (let bits = 0; bits < 8; bits++) {
      for (const edge of [1, 2, 4].filter((bit) => !(bits & bit))) {
        painter.lines([[corner(bits), corner(bits | edge)]], stroke);
      }
    }
  },
};
