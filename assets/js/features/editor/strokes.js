/** What each tool does to a drawing, from a press to its release. */

/** @import { Point } from "./drawing.js" */

import { onGrid, SIDE } from "./drawing.js";

/**
 * @typedef {{ x: number, y: number }} Place on the grid
 * @typedef {"draw" | "spray" | "shift" | "recolour" | "erase"} Tool
 * @typedef {(to: Place) => Point[]} Stroke gives the drawing once the pointer has come to a place
 *
 * @typedef {object} Press
 * @property {Point[]} points
 * @property {Place} from
 * @property {number} reach how far from a point a press still takes it
 * @property {number} group the one chosen for new points
 * @property {number} maxPoints
 */

export const BRUSH_RADIUS = 220;
const SPRAY_SPREAD = BRUSH_RADIUS / 2;
const POINTS_IN_A_PUFF = 5;

/** @type {Record<Tool, (press: Press) => Stroke>} */
export const STROKES = {
  draw(press) {
    const { points, from, reach, group, maxPoints } = press;
    const held = nearest(points, from, reach);
    if (held !== null) return carry(press, (_, index) => index === held);
    if (points.length >= maxPoints) return () => points;
    return ({ x, y }) => [...points, { x: onGrid(x), y: onGrid(y), group }];
  },

  spray({ points, group, maxPoints }) {
    let sprayed = points;
    return ({ x, y }) => {
      const wanted = sprayed === points ? POINTS_IN_A_PUFF : 1;
      const added = Array.from({ length: Math.min(wanted, maxPoints - sprayed.length) }, () => ({
        x: onGrid(x + SPRAY_SPREAD * gaussian()),
        y: onGrid(y + SPRAY_SPREAD * gaussian()),
        group,
      }));
      sprayed = [...sprayed, ...added];
      return sprayed;
    };
  },

  shift(press) {
    const held = nearest(press.points, press.from, 2 * BRUSH_RADIUS);
    return carry(press, ({ group }) => held !== null && group === press.points[held].group);
  },

  recolour: (press) => brush(press, (point) => [{ ...point, group: press.group }]),
  erase: (press) => brush(press, () => []),
};

/**
 * The index of the nearest point within reach, or null.
 * @param {Point[]} points
 * @param {Place} place
 * @param {number} reach
 */
export function nearest(points, { x, y }, reach) {
  const gaps = points.map((point) => Math.hypot(point.x - x, point.y - y));
  const least = Math.min(...gaps);
  return least <= reach ? gaps.indexOf(least) : null;
}

/**
 * Move some points together. They stop at the edge as one, so that they keep their shape.
 * @param {Press} press
 * @param {(point: Point, index: number) => boolean} isHeld
 * @returns {Stroke}
 */
function carry({ points, from }, isHeld) {
  const held = points.filter(isHeld);
  return (to) => {
    const [across, up] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const values = held.map((point) => point[axis]);
      const wanted = Math.round(to[axis] - from[axis]);
      return Math.max(-Math.min(...values), Math.min(wanted, SIDE - Math.max(...values)));
    });
    return points.map((point, index) =>
      isHeld(point, index) ? { ...point, x: point.x + across, y: point.y + up } : point,
    );
  };
}

/**
 * Replace each point that the brush passes over, however fast it goes.
 * @param {Press} press
 * @param {(point: Point) => Point[]} replace
 * @returns {Stroke}
 */
function brush({ points, from, reach }, replace) {
  let [brushed, last] = [points, from];
  return (to) => {
    brushed = brushed.flatMap((point) =>
      distanceToSegment(point, last, to) <= reach ? replace(point) : [point],
    );
    last = to;
    return brushed;
  };
}

/**
 * @param {Place} point
 * @param {Place} from
 * @param {Place} to
 */
function distanceToSegment(point, from, to) {
  const [across, up, x, y] = [to.x - from.x, to.y - from.y, point.x - from.x, point.y - from.y];
  const along = Math.max(0, Math.min((x * across + y * up) / (across ** 2 + up ** 2) || 0, 1));
  return Math.hypot(x - along * across, y - along * up);
}

function gaussian() {
  return Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
}
