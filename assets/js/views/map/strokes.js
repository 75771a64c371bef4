/** The few strokes that the layers of a plot are drawn with. */

import { themeColours } from "../../lib/surface.js";

/** @typedef {ArrayLike<number>} Place x and y, in pixels */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place[]} places
 * @param {string} colour
 * @param {number} width
 */
export function line(context, places, colour, width) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
  context.beginPath();
  for (const place of places) context.lineTo(place[0], place[1]);
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} centre
 * @param {number} radius
 * @param {string} colour
 * @param {number} width
 */
export function ring(context, centre, radius, colour, width) {
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  context.beginPath();
  context.arc(centre[0], centre[1], radius, 0, 2 * Math.PI);
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Place} from
 * @param {Place} by
 * @param {string} colour
 * @param {number} width
 */
export function arrow(context, from, by, colour, width) {
  const length = Math.hypot(by[0], by[1]);
  if (!(length > 1)) return;
  const head = Math.min(3.5 * width, length);
  const shaft = [
    [0, 0],
    [length - head, 0],
  ];
  const tip = new Path2D(`M${length} 0l${-head} ${head / 2}v${-head}z`);
  context.save();
  context.translate(from[0], from[1]);
  context.rotate(Math.atan2(by[1], by[0]));
  line(context, shaft, themeColours().paper, 2 * width);
  context.stroke(tip);
  line(context, shaft, colour, width);
  context.fillStyle = colour;
  context.fill(tip);
  context.restore();
}

/**
 * Text with a halo, so that it can be read over points.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {Place} place
 * @param {string} colour
 */
export function label(context, text, place, colour) {
  Object.assign(context, { strokeStyle: themeColours().paper, lineWidth: 3, lineJoin: "round" });
  Object.assign(context, { fillStyle: colour, textBaseline: "middle" });
  context.strokeText(text, place[0], place[1]);
  context.fillText(text, place[0], place[1]);
}
