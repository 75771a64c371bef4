/** The user's zoom, pan and rotation of a map, and its form in a link. */

/**
 * @typedef {object} View
 * @property {number} zoom
 * @property {number} x pan, as a share of the canvas's width
 * @property {number} y and of its height
 * @property {number} yaw
 * @property {number} pitch
 */

export const ZOOM_RANGE = [0.25, 1000];

/** @returns {View} */
export function wholeView() {
  return { zoom: 1, x: 0, y: 0, yaw: 0.6, pitch: 0.45 };
}

/**
 * The view as a link writes it, or null for the default.
 * @param {View} view
 */
export function formatView(view) {
  const asText = (/** @type {View} */ v) =>
    Object.values(v)
      .map((n) => +n.toPrecision(5))
      .join(",");
  return asText(view) === asText(wholeView()) ? null : asText(view);
}

/** @param {string} text */
export function readView(text) {
  const numbers = text.split(",").map(Number);
  const [zoom, x, y, yaw, pitch] = numbers;
  const isValid = numbers.length === 5 && numbers.every(Number.isFinite) && zoom >= ZOOM_RANGE[0];
  return isValid ? { zoom, x, y, yaw, pitch } : wholeView();
}
