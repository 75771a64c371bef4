/**
 * What a plot's layers draw with, in CSS pixels. The screen has `canvas-painter.js`, and an exported
 * figure has a painter that writes SVG, so each layer is written once for both.
 *
 * @typedef {object} Painter
 * @property {(lines: Place[][], stroke: Stroke) => void} lines several polylines, as one path
 * @property {(centre: Place, radius: number, stroke: Stroke) => void} ring
 * @property {(corners: Place[], colour: string, opacity?: number) => void} polygon filled even-odd
 * @property {(text: string, place: Place, style: TextStyle) => void} text centred on its y, with a
 *   halo so that it can be read over points
 * @property {(text: string, size: number) => number} textWidth
 * @property {(marks: import("./marks.js").Marks) => void} marks the points themselves
 * @property {(draw: (context: CanvasRenderingContext2D) => void) => void} bitmap for what has no
 *   vector form
 * @property {(backdrop: Backdrop, edge: number, opacityBelow: number) => void} backdrop solid above
 *   the y of `edge`, and faint below it
 *
 * @typedef {ArrayLike<number>} Place x and y
 * @typedef {{ colour: string, width: number, dashes?: number[], opacity?: number }} Stroke
 *
 * @typedef {object} TextStyle
 * @property {string} colour
 * @property {number} size in pixels at the usual font size
 * @property {"left" | "center" | "right"} [align]
 *
 * @typedef {object} Backdrop a large drawing that only grows, so a painter may keep what it drew
 * @property {() => number} steps how many it has so far
 * @property {number} stepsPerRefresh how many can be drawn without stalling playback
 * @property {(painter: Painter, first: number, end: number) => void} draw those before `end`
 */

import { themeColours } from "../../lib/surface.js";

export const HALO_WIDTH = 3;

/**
 * Draw an arrow with a halo.
 * @param {Painter} painter
 * @param {Place} from
 * @param {Place} by
 * @param {Stroke} stroke
 */
export function arrow(painter, from, by, stroke) {
  const length = Math.hypot(by[0], by[1]);
  if (!(length > 1)) return;
  const head = Math.min(3.5 * stroke.width, length);
  const at = (/** @type {number} */ along, /** @type {number} */ aside) => [
    from[0] + (along * by[0] - aside * by[1]) / length,
    from[1] + (along * by[1] + aside * by[0]) / length,
  ];
  const shaft = [from, at(length - head, 0)];
  const tip = [at(length, 0), at(length - head, head / 2), at(length - head, -head / 2)];
  const halo = { colour: themeColours().paper, width: 2 * stroke.width };
  painter.lines([shaft, [...tip, tip[0], tip[1]]], halo);
  painter.lines([shaft], stroke);
  painter.polygon(tip, stroke.colour);
}
