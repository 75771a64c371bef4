/** The rectangles that words take up on a map. */

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

/**
 * @param {number[]} centre
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxAround([x, y], width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
