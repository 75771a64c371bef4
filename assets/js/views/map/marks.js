/** How points look, on any painter: shapes while there are few, and dots when there are many. */

/** @import { Paint, Swatch } from "../../run/colouring.js" */

import { h } from "../../lib/dom.js";

/**
 * @typedef {object} Marks the points of a plot, ready to be drawn
 * @property {Float32Array} screen a row for each point: x, y and nearness to the eye
 * @property {number} count
 * @property {number} dims
 * @property {number} radius
 * @property {Paint} paint
 * @property {Uint8Array | null} faded
 */

export const MAX_SHAPES = 6000;
export const FADED_ALPHA = 0.13;
/** The edge, in the paper's colour, that parts a shape from those behind. Its width is in radii. */
export const RIM = { width: 0.3, opacity: 0.7 };

/** Outlines of about equal weight, around a circle of radius 1. The last marks a gap. */
const OUTLINES = [
  "M1 0A1 1 0 1 0 -1 0A1 1 0 1 0 1 0z",
  "M-.88-.88h1.76v1.76h-1.76z",
  "M0-1.3L1.22.88H-1.22z",
  "M0-1.25L1.25 0 0 1.25-1.25 0z",
  "M0 1.3L1.22-.88H-1.22z",
  "M0-.42L.68-1.1 1.1-.68.42 0 1.1.68.68 1.1 0 .42-.68 1.1-1.1.68-.42 0-1.1-.68-.68-1.1z",
];
/** In 3-D, nearer points are larger. */
const SIZES_BY_DEPTH = [0.72, 0.8, 0.88, 0.96, 1.04, 1.12, 1.2];

/** @param {number} shape */
export function outline(shape) {
  return OUTLINES[shape];
}

/**
 * A swatch as an element, for legends and cards.
 * @param {Swatch} swatch
 */
export function swatchIcon({ colour, shape }) {
  const mark = h("span", { class: "swatch" });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.3 -1.3 2.6 2.6"><path d="${outline(shape)}"/></svg>`;
  mark.style.background = colour;
  mark.style.maskImage = `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
  return mark;
}

/**
 * The points' radius: smaller when there are more of them, or less room.
 * @param {number} points
 * @param {{ width: number, height: number, unit: number }} size
 * @param {number} zoom
 */
export function markRadius(points, { width, height, unit }, zoom) {
  const room = (Math.min(width, height) / Math.sqrt(unit) / 600) ** 0.5;
  const radius = 21 * points ** -0.29 * Math.min(room, 1.2) * Math.max(1, zoom) ** 0.3;
  return Math.round(4 * unit * Math.min(radius, 8)) / 4;
}

/**
 * The side of the square that stands for a point in a map of more than `MAX_SHAPES`.
 * @param {number} radius
 */
export function dotSide(radius) {
  return Math.max(1, Math.round(1.7 * radius));
}

/**
 * The radii that the points take, from the farthest to the nearest.
 * @param {Marks} marks
 */
export function radiiOf({ dims, radius }) {
  return (dims === 3 ? SIZES_BY_DEPTH : [1]).map((size) => size * radius);
}

/**
 * Visit the points in drawing order: the faded ones first, and in 3-D the farthest first.
 * @param {Marks} marks
 * @param {(index: number, level: number, opacity: number) => void} visit `level` indexes `radiiOf`
 */
export function forEachMark(marks, visit) {
  const { screen, count, dims, faded } = marks;
  const levels = radiiOf(marks).length;
  const order = new Uint32Array(count).map((_, i) => i);
  if (dims === 3) order.sort((i, j) => screen[3 * i + 2] - screen[3 * j + 2]);
  for (const wantsFaded of faded ? [1, 0] : [0]) {
    for (let rank = 0; rank < count; rank++) {
      if (faded && faded[order[rank]] !== wantsFaded) continue;
      visit(order[rank], Math.floor((levels * rank) / count), wantsFaded ? FADED_ALPHA : 1);
    }
  }
}
