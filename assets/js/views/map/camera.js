/** From a map's coordinates to the screen: follow the points, then apply the user's own view. */

/** @import { View } from "../../run/view.js" */

import { reducedMotion } from "../../lib/site.js";

/**
 * @typedef {{ width: number, height: number, unit: number }} Size
 * @typedef {{ low: number[], high: number[] }} Bounds
 */

const MARGIN_PIXELS = 34;
const EASING = 0.2;
/** A change of scale beyond this factor is a jump, not a movement to follow. */
const JUMP = 4;

/**
 * @param {ArrayLike<number>} positions
 * @param {number} dims
 * @returns {Bounds}
 */
export function boundsOf(positions, dims) {
  const bounds = { low: [0, 0, 0], high: [0, 0, 0] };
  for (let axis = 0; axis < dims; axis++) {
    let [low, high] = [positions[axis], positions[axis]];
    for (let i = axis; i < positions.length; i += dims) {
      const value = positions[i];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    [bounds.low[axis], bounds.high[axis]] = [low, high];
  }
  return bounds;
}

export class Camera {
  centre = [0, 0, 0];
  /** Pixels for one unit of the map, before the user's zoom. */
  fit = 0;
  /** Pixels for one unit of the map. */
  scale = 1;
  /** Rows that turn an offset from the centre into screen x, screen y and depth. */
  #rows = [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, 0],
  ];
  #origin = [0, 0];

  /**
   * Move towards the view that holds these bounds. A line is fitted at once, since its points must
   * sit on their paths.
   * @param {Bounds} bounds
   * @param {number} dims
   * @param {Size} size
   * @returns {boolean} whether it has further to go
   */
  follow({ low, high }, dims, size) {
    const middle = low.map((value, axis) => (value + high[axis]) / 2);
    const fitAround = (/** @type {number[]} */ centre, /** @type {number} */ margin) => {
      const reach = centre.map((value, axis) => Math.max(high[axis] - value, value - low[axis]));
      const [across, up] = dims === 3 ? Array(2).fill(0.88 * Math.hypot(...reach)) : reach;
      const fit = Math.min((size.width / 2 - margin) / across, (size.height / 2 - margin) / up);
      return Number.isFinite(fit) ? fit : 1;
    };
    const margin = Math.min(MARGIN_PIXELS * size.unit, 0.08 * Math.min(size.width, size.height));
    const wanted = fitAround(middle, margin);
    const gap = Math.abs(Math.log(wanted / this.fit));
    const drift = Math.hypot(...middle.map((value, axis) => value - this.centre[axis])) * wanted;
    const hasArrived = gap < 0.002 && drift < 0.3;
    if (hasArrived || !(gap < Math.log(JUMP)) || dims === 1 || reducedMotion.matches) {
      Object.assign(this, { centre: middle, fit: wanted });
      return false;
    }
    this.centre = this.centre.map((value, axis) => value + EASING * (middle[axis] - value));
    const eased = this.fit * (wanted / this.fit) ** EASING;
    this.fit = Math.min(eased, fitAround(this.centre, margin / 4));
    return true;
  }

  /**
   * @param {View} view
   * @param {number} dims
   * @param {Size} size
   * @param {number} baseline where on the screen a 1-D map lies
   */
  aim({ zoom, x, y, yaw, pitch }, dims, { width, height }, baseline) {
    this.scale = this.fit * zoom;
    this.#origin = [width * (0.5 + x), dims === 1 ? baseline : height * (0.5 + y)];
    // A 2-D map is drawn as a 3-D one seen from straight above.
    const [turn, tilt] = dims === 3 ? [yaw, pitch] : [0, Math.PI / 2];
    const [cos, sin, cosUp, sinUp] = [turn, tilt].flatMap((a) => [Math.cos(a), Math.sin(a)]);
    this.#rows = [
      [cos, sin, 0],
      [sin * sinUp, -cos * sinUp, -cosUp],
      [sin * cosUp, -cos * cosUp, sinUp],
    ].map((row) => row.map((value) => value * this.scale));
  }

  /**
   * Write each point's screen x, screen y and nearness to the eye.
   * @param {ArrayLike<number>} positions
   * @param {number} dims
   * @param {Float32Array} screen a row of three for each point
   */
  project(positions, dims, screen = new Float32Array((positions.length / dims) * 3)) {
    const [[a, b, c], [d, e, f], [g, h, k]] = this.#rows;
    const [centreX, centreY, centreZ] = this.centre;
    const [left, top] = this.#origin;
    for (let i = 0, out = 0; i < positions.length; i += dims, out += 3) {
      const x = positions[i] - centreX;
      const y = dims > 1 ? positions[i + 1] - centreY : 0;
      const z = dims > 2 ? positions[i + 2] - centreZ : 0;
      screen[out] = left + a * x + b * y + c * z;
      screen[out + 1] = top + d * x + e * y + f * z;
      screen[out + 2] = g * x + h * y + k * z;
    }
    return screen;
  }

  /**
   * A vector of the map, in pixels.
   * @param {number[]} vector
   */
  turn(vector) {
    return this.#rows.slice(0, 2).map((row) => vector.reduce((sum, v, i) => sum + v * row[i], 0));
  }
}
