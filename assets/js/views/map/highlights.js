/** Rings around the points in focus or found by a search, and names beside the points of a small set. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { themeColours } from "../../lib/surface.js";
import { boxAround, overlap } from "./boxes.js";

const MAX_NAMES = 60;
/** More matches than this stand out well enough from the faded rest. */
const MAX_RINGED_MATCHES = 200;

/**
 * @param {Player} player
 * @returns {Layer}
 */
export function highlights({ focus }) {
  return {
    inputs: () => [focus.hover, focus.pair, focus.point, focus.matches],
    draw(painter, plot) {
      const { unit } = plot.surface.size;
      const colour = themeColours().text;
      if (focus.matches && focus.matches.length <= MAX_RINGED_MATCHES) {
        const stroke = { colour, width: unit };
        for (const index of focus.matches)
          painter.ring(plot.at(index), plot.radius + 2 * unit, stroke);
      }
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
 * @param {(plot: Plot) => { box: import("./boxes.js").Box }[]} [written] what they must keep off
 * @returns {Layer}
 */
export function names(player, written = () => []) {
  return {
    draw(painter, plot) {
      const all = player.shown?.scene.data.names;
      if (!all || all.length > MAX_NAMES) return;
      const faded = player.colouring.faded();
      const { radius } = plot;
      const taken = all.map((_, i) => boxAround(plot.at(i), 2 * radius, 2 * radius));
      taken.push(...written(plot).map(({ box }) => box));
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
