/**
 * Small shapes, blended into pixels by hand. A canvas takes some 4 µs for each `drawImage`, which
 * at a few thousand points is a whole screen refresh; this takes a tenth of that.
 */

import { h } from "../../lib/dom.js";

/** A stamp is cut at this many offsets within a pixel, each way, so that slow points glide. */
const PHASES = 4;
const REACH = 1.5;
const MAX_KEPT = 500;

/** @typedef {{ side: number, words: Uint32Array }} Stamp a square for each offset, in a column */

/** @type {Map<string, Stamp>} */
const kept = new Map();
const bench = /** @type {CanvasRenderingContext2D} */ (
  h("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * @param {string} outline an SVG path, around a circle of radius 1
 * @param {number} radius in the screen's own pixels
 * @param {string} colour
 * @param {string} rim the colour of a thin edge, which parts it from the points behind
 */
export function stampOf(outline, radius, colour, rim) {
  const key = [outline, radius, colour, rim].join();
  const stamp = kept.get(key) ?? cut(new Path2D(outline), radius, colour, rim);
  if (kept.size > MAX_KEPT) kept.clear();
  kept.set(key, stamp);
  return stamp;
}

/**
 * Lay a stamp over an image, with its middle at x and y.
 * @param {{ words: Uint32Array, width: number, height: number }} image
 * @param {Stamp} stamp
 * @param {number} x
 * @param {number} y
 * @param {number} opacity
 */
export function press({ words: image, width, height }, { side, words }, x, y, opacity) {
  const [exactLeft, exactTop] = [x - (side - 1) / 2, y - (side - 1) / 2];
  if (!(exactLeft > -side && exactTop > -side && exactLeft < width && exactTop < height)) return;
  const left = Math.floor(exactLeft) | 0;
  const top = Math.floor(exactTop) | 0;
  const phase = (((exactTop - top) * PHASES) | 0) * PHASES + (((exactLeft - left) * PHASES) | 0);
  const firstColumn = Math.max(0, -left);
  const columns = Math.min(side, width - left);
  const rows = Math.min(side, height - top);
  for (let row = Math.max(0, -top); row < rows; row++) {
    const from = (phase * side + row) * side;
    const to = (top + row) * width + left;
    for (let column = firstColumn; column < columns; column++) {
      const ink = words[from + column] | 0;
      const alpha = ((ink >>> 24) * opacity) | 0;
      if (alpha) image[to + column] = over(ink, alpha, image[to + column] | 0);
    }
  }
}

/**
 * Porter and Duff's "over", on words of ImageData. Red and blue are mixed in one multiplication.
 * @param {number} ink
 * @param {number} alpha of the ink, from 1 to 255
 * @param {number} under
 */
function over(ink, alpha, under) {
  const cover = alpha + ((((under >>> 24) * (255 - alpha)) / 255) | 0);
  const share = ((alpha << 8) / cover) | 0;
  const rest = 256 - share;
  const redAndBlue = Math.imul(ink & 0xff00ff, share) + Math.imul(under & 0xff00ff, rest);
  const green = (ink & 0xff00) * share + (under & 0xff00) * rest;
  return (cover << 24) | ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}

/**
 * @param {Path2D} path
 * @param {number} radius
 * @param {string} colour
 * @param {string} rim
 * @returns {Stamp}
 */
function cut(path, radius, colour, rim) {
  const side = Math.ceil(2 * REACH * radius) + 1;
  const height = side * PHASES ** 2;
  Object.assign(bench.canvas, { width: side, height });
  Object.assign(bench, { fillStyle: colour, strokeStyle: rim, lineJoin: "round", lineWidth: 0.3 });
  const middle = (/** @type {number} */ step) => (side - 1) / 2 + (step + 0.5) / PHASES;
  for (let phase = 0; phase < PHASES ** 2; phase++) {
    const [x, y] = [middle(phase % PHASES), phase * side + middle(Math.floor(phase / PHASES))];
    bench.setTransform(radius, 0, 0, radius, x, y);
    bench.globalAlpha = 0.7;
    bench.stroke(path);
    bench.globalAlpha = 0.95;
    bench.fill(path);
  }
  return { side, words: new Uint32Array(bench.getImageData(0, 0, side, height).data.buffer) };
}
