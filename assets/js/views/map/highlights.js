/** Rings around the points in focus, and names beside the points of a small set. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { themeColours } from "../../lib/surface.js";
import { label, line, ring } from "./strokes.js";

const MAX_NAMES = 60;

/**
 * @param {Player} player
 * @returns {Layer}
 */
export function highlights({ focus }) {
  return {
    inputs: () => [focus.hover, focus.pair, focus.point],
    draw(context, plot) {
      const { unit } = plot.surface.size;
      const circle = (/** @type {number} */ i, /** @type {string} */ colour) =>
        ring(context, plot.at(i), plot.radius + 4 * unit, colour, 2 * unit);
      if (focus.pair) {
        const ends = focus.pair.map((index) => plot.at(index));
        line(context, ends, themeColours().text, 1.5 * unit);
        for (const index of focus.pair) circle(index, themeColours().text);
      }
      if (focus.hover !== null) circle(focus.hover, themeColours().text);
      if (focus.point !== null) circle(focus.point, themeColours().text);
    },
  };
}

/**
 * @param {Player} player
 * @returns {Layer}
 */
export function names(player) {
  return {
    draw(context, plot) {
      const all = player.shown?.scene.data.names;
      if (!all || all.length > MAX_NAMES) return;
      const faded = player.colouring.faded();
      const { radius } = plot;
      const taken = all.map((_, i) => boxAround(plot.at(i), 2 * radius, 2 * radius));
      context.font = plot.surface.font(plot.surface.size.width < 420 ? 10 : 12);
      context.textAlign = "center";
      for (const [index, name] of all.entries()) {
        if (faded?.[index]) continue;
        const [width, height] = [context.measureText(name).width + 4, 13 * plot.surface.size.unit];
        const free = placesFor(plot, index, width, height).find((place) => {
          const box = boxAround(place, width, height);
          const fits = box.left >= 0 && box.right <= plot.surface.size.width && box.top >= 0;
          return fits && !taken.some((other) => overlap(box, other));
        });
        if (!free) continue;
        taken.push(boxAround(free, width, height));
        label(context, name, free, themeColours().text);
      }
    },
  };
}

/**
 * Where a name may go, best first. On a line, names stack up under their points.
 * @param {Plot} plot
 * @param {number} index
 * @param {number} width
 * @param {number} height
 */
function placesFor(plot, index, width, height) {
  const [x, y] = plot.at(index);
  const [across, down] = [plot.radius + width / 2 + 1, plot.radius + height / 2 + 2];
  if (plot.dims === 1) {
    const rows = [0, 1, 2].map((row) => down + row * (height + 0.1));
    return [...rows, -down].map((drop) => [x, y + drop]);
  }
  return [0, -1, 1].flatMap((v) => [1, -1, 0].map((u) => [x + u * across, y + v * down]));
}

/**
 * @param {number[]} centre
 * @param {number} width
 * @param {number} height
 */
function boxAround([x, y], width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

/**
 * @param {ReturnType<typeof boxAround>} a
 * @param {ReturnType<typeof boxAround>} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
