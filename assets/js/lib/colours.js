/** Colours as numbers, for drawing straight into pixels. */

/** @param {string} colour as #rrggbb */
function channels(colour) {
  return [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));
}

/**
 * A colour as one word of ImageData.
 * @param {string} colour as #rrggbb
 * @param {number} [alpha] from 0 to 255
 */
export function pixel(colour, alpha = 255) {
  const [red, green, blue] = channels(colour);
  return ((alpha << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

/**
 * Evenly spaced colours along a gradient.
 * @param {string[]} stops as #rrggbb
 * @param {number} count
 */
export function ramp(stops, count) {
  return Array.from({ length: count }, (_, step) => {
    const place = (step / (count - 1)) * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    const [from, to] = [channels(stops[stop]), channels(stops[stop + 1])];
    const mixed = from.map((start, i) => Math.round(start + (to[i] - start) * (place - stop)));
    return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
  });
}
