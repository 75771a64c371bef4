/** Rings around the points in focus, and names beside the points of a small set. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { themeColours } from "../../lib/surface.js";

const MAX_NAMES = 60;

/**
 * @param {Player} player
 * @returns {Layer}
 */
export function highlights({ focus }) {
  return {
    inputs: () => [focus.hover, focus.pair, focus.point],
    draw(painter, plot) {
      const { unit } = plot.surface.size;
      const colour = themeColours().text;
      if (focus.pair) {
        painter.lines([focus.pair.map((index) => plot.at(index))], { colour, width: 1.5 * unit });
      }
      for (const index of [...(focus.pair ?? []), focus.hover, focus.point]) {
        if (index === null) continue;
        painter.ring(plot.at(index), plot.radius + 4 * unit, { colour, width: 2 * unit });
      }
    },
  };
}

/**
 * @param {Player} player
 * @returns {Layer}
 */
export function names(player) {
  return {
    draw(painter, plot) {
      const all = player.shown?.scene.data.names;
      if (!all || all.length > MAX_NAMES) return;
      const faded = player.colouring.faded();
      const { radius } = plot;
      const taken = all.map((_, i) => boxAround(plot.at(i), 2 * radius, 2 * radius));
      const size = plot.surface.size.width < 420 ? 10 : 12;
      for (const [index, name] of all.entries()) {
        if (faded?.[index]) continue;
        const [width, height] = [painter.textWidth(name, size) + 4, 13 * plot.surface.size.unit];
        const free = placesFor(plot, index, width, height).find((place) => {
          const box = boxAround(place, width, height);
          const fits = box.left >= 0 && box.right <= plot.surface.size.width && box.top >= 0;
          return fits && !taken.some((other) => overlap(box, other));
        });
        if (!free) continue;
        taken.push(boxAround(free, width, height));
        painter.text(name, free, { colour: themeColours().text, size, align: "center" });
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
