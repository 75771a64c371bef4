/** From a column's values to each point's colour and shape, and to the keys of a legend. */

/** @import { Classes, Column } from "./columns.js" */
/** @import { Data } from "./types.js" */

import { ramp } from "../lib/colours.js";
import { themeColours } from "../lib/surface.js";
import { say } from "../lib/translation.js";
import { hasClasses } from "./columns.js";

/**
 * @typedef {{ colour: string, shape: number }} Swatch
 * @typedef {{ title: string, low: number, high: number, colours: string[], isScore: boolean }} Scale
 *
 * @typedef {object} Key one entry of a legend
 * @property {string} name
 * @property {Swatch} swatch
 * @property {number} [label] its class, if it stands for one
 * @property {number[]} [others] the classes that share its swatch, if several do
 *
 * @typedef {object} Paint
 * @property {Swatch[]} swatches
 * @property {Uint8Array} swatchOf for each point
 * @property {Column} [column] what the colours stand for
 * @property {Key[]} [keys] for classes, and beside a scale for the gaps
 * @property {Scale} [scale] when the colours are numbers
 */

const SHADES = 32;
const OTHER_CLASSES = { colour: "#858b9c", shape: 0 };
/** The last of the outlines in `views/map/marks.js`, which no class has. */
const CROSS = 5;

/**
 * @param {Column | null} column
 * @param {Data | undefined} data
 * @returns {Paint}
 */
export function paintOf(column, data) {
  if (data && hasClasses(column)) return byClass(column, data.swatches);
  if (column?.values) return byNumber(column, column.values);
  const swatches = [{ colour: themeColours().accent, shape: 0 }];
  return { swatches, swatchOf: new Uint8Array(data?.points ?? 0) };
}

/**
 * How many points each class has.
 * @param {Classes} column
 */
export function classSizes({ classes, labels }) {
  const sizes = new Uint32Array(classes.length);
  for (let i = 0; i < labels.length; i++) sizes[labels[i]] += 1;
  return sizes;
}

function gapSwatch() {
  return { colour: themeColours().gap, shape: CROSS };
}

/**
 * With very many classes, only the largest get a swatch of their own, and none of one point.
 * @param {Classes} column
 * @param {Swatch[]} palette
 * @returns {Paint}
 */
function byClass(column, palette) {
  const { classes: names, labels, blank } = column;
  const sizes = classSizes(column);
  const largestFirst = [...names.keys()]
    .filter((label) => label !== blank)
    .sort((a, b) => sizes[b] - sizes[a]);
  const isCrowd = largestFirst.length > palette.length;
  const repeated = largestFirst.filter((label) => !isCrowd || sizes[label] > 1);
  const largest = repeated.slice(0, palette.length).sort((a, b) => a - b);
  const others = largestFirst.slice(largest.length).filter((label) => sizes[label] > 0);

  /** @type {Key[]} */
  const keys = largest.flatMap((label, place) =>
    sizes[label] ? { name: names[label], swatch: palette[place], label } : [],
  );
  if (typeof blank === "number" && sizes[blank]) {
    keys.push({ name: names[blank], swatch: gapSwatch(), label: blank });
  }
  const swatchOfClass = new Uint8Array(names.length).fill(keys.length);
  for (const [swatch, { label = 0 }] of keys.entries()) swatchOfClass[label] = swatch;
  if (others.length) {
    const count = others.length;
    const name = largest.length ? say("{count} more", { count }) : say("{count} values", { count });
    keys.push({ name, swatch: OTHER_CLASSES, others });
  }
  const swatchOf = new Uint8Array(labels.length).map((_, i) => swatchOfClass[labels[i]]);
  return { swatches: keys.map(({ swatch }) => swatch), swatchOf, column, keys };
}

/**
 * @param {Column} column
 * @param {Float64Array | Float32Array} values
 * @returns {Paint}
 */
function byNumber(column, values) {
  const { title, isScore = false } = column;
  const known = values.filter(Number.isFinite);
  const [low, high] = isScore ? [0, 1] : trimmedRange(known);
  const swatchOf = new Uint8Array(values.length).map((_, i) => {
    if (!Number.isFinite(values[i])) return SHADES;
    const shade = Math.floor(((values[i] / 2 - low / 2) / (high / 2 - low / 2 || 1)) * SHADES);
    return Math.max(0, Math.min(shade, SHADES - 1));
  });
  const colours = isScore ? themeColours().trust : themeColours().shades;
  const swatches = [...ramp(colours, SHADES).map((colour) => ({ colour, shape: 0 })), gapSwatch()];
  const keys = known.length < values.length ? [{ name: say("(blank)"), swatch: gapSwatch() }] : [];
  const scale = known.length ? { title, low, high, colours, isScore } : undefined;
  return { swatches, swatchOf, column, keys, scale };
}

/**
 * The range without the highest and lowest hundredth, so that an outlier cannot flatten a scale.
 * @param {Float64Array | Float32Array} values these get sorted
 */
function trimmedRange(values) {
  values.sort();
  const tail = Math.floor(values.length / 100);
  const trimmed = values[tail] < values[values.length - 1 - tail] ? tail : 0;
  return [values[trimmed], values[values.length - 1 - trimmed]];
}
