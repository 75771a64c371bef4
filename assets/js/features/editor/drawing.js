/** A drawing, and its form in a link, which `data/sets/drawn.py` describes. */

/** @typedef {{ x: number, y: number, group: number }} Point on a grid from 0 to `SIDE` */

export const SIDE = 4095;
export const STEPS_PER_UNIT = 1000;
export const GROUPS = "abcdefghij";
const FORMAT = "1";
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** @param {Point[]} points */
export function formatDrawing(points) {
  const twoDigits = (/** @type {number} */ value) => DIGITS[value >> 6] + DIGITS[value & 63];
  const words = points.map(({ x, y, group }, i) => {
    const opening = group === points[i - 1]?.group ? "" : `.${GROUPS[group]}`;
    return opening + twoDigits(x) + twoDigits(y);
  });
  return FORMAT + words.join("");
}

/**
 * As many points as can be read, so that a link cut short loses only its end.
 * @param {string} text
 * @returns {Point[]}
 */
export function readDrawing(text) {
  const number = (/** @type {string} */ word, /** @type {number} */ at) =>
    64 * DIGITS.indexOf(word[at]) + DIGITS.indexOf(word[at + 1]);
  return [...text.matchAll(/\.([a-j])([\w-]+)/g)].flatMap(([, letter, run]) =>
    (run.match(/.{4}/g) ?? []).map((word) => ({
      x: number(word, 0),
      y: number(word, 2),
      group: GROUPS.indexOf(letter),
    })),
  );
}

/**
 * The nearest place on the grid.
 * @param {number} value
 */
export function onGrid(value) {
  return Math.max(0, Math.min(Math.round(value), SIDE));
}

/**
 * Other data as a drawing, in the middle of the grid with room to move it about. The scale is round,
 * so that coordinates of few digits keep their exact shape.
 * @param {ArrayLike<number>} positions a row of two for each point
 * @param {ArrayLike<number> | null} labels
 * @returns {Point[]}
 */
export function fitted(positions, labels) {
  const axes = [0, 1].map((axis) => Array.from(positions).filter((_, i) => i % 2 === axis));
  const spans = axes.map((values) => Math.max(...values) - Math.min(...values));
  const most = (0.6 * SIDE) / Math.max(...spans);
  const power = 10 ** Math.floor(Math.log10(most));
  const scale = power * Math.floor(most / power);
  const [xs, ys] = axes.map((values, axis) => {
    const [least, margin] = [Math.min(...values), Math.round((SIDE - scale * spans[axis]) / 2)];
    return values.map((value) => onGrid(margin + scale * (value - least)));
  });
  return xs.map((x, i) => ({ x, y: ys[i], group: labels?.[i] ?? 0 }));
}
