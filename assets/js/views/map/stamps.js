/**
 * Small shapes, blended into pixels by hand. A canvas takes some 4 µs for each `drawImage`, which
 * at a few thousand points is a whole screen refresh; this takes a tenth of that.
 */

import { h } from "../../lib/dom.js";
import { RIM } from "./marks.js";

/** A stamp is rendered at this many offsets within a pixel, each way, so that slow points glide. */
const PHASES = 4;
const REACH = 1.5;
const MAX_CACHED = 500;

/** @typedef {{ side: number, words: Uint32Array }} Stamp a square for each offset, in a column */

/** @type {Map<string, Stamp>} */
const cache = new Map();
const scratch = /** @type {CanvasRenderingContext2D} */ (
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
  const stamp = cache.get(key) ?? render(new Path2D(outline), radius, colour, rim);
  if (cache.size > MAX_CACHED) cache.clear();
  cache.set(key, stamp);
  return stamp;
}

/**
 * Blend a stamp into an image, with its middle at x and y.
 * @param {{ words: Uint32Array, width: number, height: number }} image
 * @param {Stamp} stamp
 * @param {number} x
 * @param {number} y
 * @param {number} opacity
 */
export function blendStamp({ words: image, width, height }, { side, words }, x, y, opacity) {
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
      const source = words[from + column] | 0;
      const alpha = ((source >>> 24) * opacity) | 0;
      if (alpha) image[to + column] = over(source, alpha, image[to + column] | 0);
    }
  }
}

/**
 * Porter and Duff's "over", on words of ImageData. Red and blue are mixed in one multiplication.
 * @param {number} source
 * @param {number} alpha of the source, from 1 to 255
 * @param {number} under
 */
function over(source, alpha, under) {
  const cover = alpha + ((((under >>> 24) * (255 - alpha)) / 255) | 0);
  const share = ((alpha << 8) / cover) | 0;
  const rest = 256 - share;
  const redAndBlue = Math.imul(source & 0xff00ff, share) + Math.imul(under & 0xff00ff, rest);
  const green = (source & 0xff00) * share + (under & 0xff00) * rest;
  return (cover << 24) | ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}

/**
 * @param {Path2D} path
 * @param {number} radius
 * @param {string} colour
 * @param {string} rim
 * @returns {Stamp}
 */
function render(path, radius, colour, rim) {
  const side = Math.ceil(2 * REACH * radius) + 1;
  const height = side * PHASES ** 2;
  Object.assign(scratch.canvas, { width: side, height });
  Object.assign(scratch, {
    fillStyle: colour,
    strokeStyle: rim,
    lineJoin: "round",
    lineWidth: RIM.width,
  });
  const middle = (/** @type {number} */ step) => (side - 1) / 2 + (step + 0.5) / PHASES;
  for (let phase = 0; phase < PHASES ** 2; phase++) {
    const [x, y] = [middle(phase % PHASES), phase * side + middle(Math.floor(phase / PHASES))];
    scratch.setTransform(radius, 0, 0, radius, x, y);
    scratch.globalAlpha = RIM.opacity;
    scratch.stroke(path);
    scratch.globalAlpha = 0.95;
    scratch.fill(path);
  }
  return { side, words: new Uint32Array(scratch.getImageData(0, 0, side, height).data.buffer) };
}
