/** The colour scales of the matrices. Each gives a value a level from 0 to 255. */

/** @import { Phase } from "../../run/types.js" */

import { pixel, ramp } from "../../lib/colours.js";
import { themeColours } from "../../lib/surface.js";
import { rounded } from "../../lib/translation.js";

/**
 * @typedef {object} Scale
 * @property {string[]} colours
 * @property {(value: number) => number} level
 * @property {[string, string]} ends
 * @property {number} largest
 */

const LEVELS = 256;
const TOP = LEVELS - 1;
/** This leaves a float32 its sign, its exponent and five bits, which is accurate to 2%. */
const DROPPED_BITS = 18;

/** @type {WeakMap<Scale, Int32Array>} 0 where no value has had those bits yet */
const lookups = new WeakMap();
/** @type {WeakMap<string[], number[]>} */
const palettes = new WeakMap();
const scratch = new DataView(new ArrayBuffer(4));

/**
 * Write each value's colour. A logarithm for every cell would take half of a screen refresh, so
 * colours are looked up by the leading bits of the value itself.
 * @param {Float32Array} values
 * @param {Scale} scale
 * @param {Uint32Array} pixels
 */
export function colourCells(values, scale, pixels) {
  const lookup = lookups.get(scale) ?? new Int32Array(2 ** (32 - DROPPED_BITS));
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  lookups.set(scale, lookup);
  for (let i = 0; i < bits.length; i++) {
    const leading = bits[i] >>> DROPPED_BITS;
    if (lookup[leading] === 0) lookup[leading] = colourOf(leading, scale);
    pixels[i] = lookup[leading];
  }
}

/**
 * The colour of a typical value with these leading bits.
 * @param {number} leading
 * @param {Scale} scale
 */
function colourOf(leading, { colours, level }) {
  const palette = palettes.get(colours) ?? ramp(colours, LEVELS).map((colour) => pixel(colour));
  palettes.set(colours, palette);
  scratch.setUint32(0, (leading + 0.5) * 2 ** DROPPED_BITS);
  return palette[level(scratch.getFloat32(0)) | 0];
}

/** @param {Float32Array} values */
function largestOf(values) {
  let largest = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > largest) largest = values[i];
  return largest || 1;
}

/**
 * How many powers of ten a scale spans: more points spread the same probability more thinly.
 * @param {Phase} phase
 */
function decadesOf({ target }) {
  return target.length <= 50 * 50 ? 2 : 4;
}

/**
 * One scale for both sides of a method, set by its target. Near pairs are always the strong colour.
 * @param {Phase} phase
 * @returns {Scale}
 */
export function sharedScale(phase) {
  const largest = largestOf(phase.target);
  if (phase.similarity.kind === "distance") {
    const level = (/** @type {number} */ value) => Math.min(TOP, (TOP * value) / largest);
    return {
      colours: themeColours().heat.toReversed(),
      level,
      ends: ["0", rounded(largest, 2)],
      largest,
    };
  }
  const smallest = largest / 10 ** decadesOf(phase);
  const perNeper = TOP / Math.log(largest / smallest);
  return {
    colours: themeColours().heat,
    level: (value) => (value > smallest ? Math.min(TOP, perNeper * Math.log(value / smallest)) : 0),
    ends: [`≤ ${rounded(smallest, 1)}`, rounded(largest, 1)],
    largest,
  };
}

/**
 * A diverging scale, stretched near zero for probabilities so that small errors show.
 * @param {Phase} phase
 * @returns {Scale}
 */
export function differenceScale(phase) {
  const largest = largestOf(phase.target) / 2;
  const knee =
    phase.similarity.kind === "distance" ? largest : largest / 10 ** (decadesOf(phase) - 1);
  const perNeper = 1 / Math.log1p(largest / knee);
  const strength = (/** @type {number} */ size) => Math.min(1, perNeper * Math.log1p(size / knee));
  return {
    colours: themeColours().balance,
    level: (value) => (TOP / 2) * (1 + Math.sign(value) * strength(Math.abs(value))),
    ends: [`−${rounded(largest, 1)}`, `+${rounded(largest, 1)}`],
    largest,
  };
}
