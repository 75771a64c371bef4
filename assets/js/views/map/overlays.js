/** On the map, the answer to "why is this point here?": its neighbours and the forces on it. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer } from "./plot.js" */

import { themeColours } from "../../lib/surface.js";
import { arrow } from "./painter.js";

const ARROW_PIXELS = { min: 20, max: 80 };

/**
 * Kept neighbours are solid, missed ones dashed and false ones dotted, so colour is not needed.
 * @param {Player} player
 * @returns {Layer}
 */
export function neighbourLines({ inspection }) {
  return {
    inputs: () => [inspection.findings()],
    draw(painter, plot) {
      const findings = inspection.findings();
      if (!findings) return;
      const { unit } = plot.surface.size;
      const { kept, missed, intruders } = findings.neighbours;
      const [x, y] = plot.at(findings.index);
      for (const { points, colour, dashes } of [
        { points: missed, colour: themeColours().bad, dashes: [6, 4] },
        { points: intruders, colour: themeColours().warm, dashes: [1.5, 3] },
        { points: kept, colour: themeColours().good, dashes: [] },
      ]) {
        for (const index of points) {
          const end = plot.at(index);
          const stroke = { colour, width: 1.5 * unit };
          const link = plot.dims === 1 ? bow(x, end[0], y) : [[x, y], end];
          painter.lines([link], { ...stroke, dashes: dashes.map((length) => length * unit) });
          painter.ring(end, plot.radius + 2 * unit, stroke);
        }
      }
    },
  };
}

/**
 * An arc between two points of a 1-D map, where straight links would hide one another.
 * @param {number} from
 * @param {number} to
 * @param {number} y
 */
function bow(from, to, y) {
  const rise = 3 * Math.sqrt(Math.abs(to - from));
  return Array.from({ length: 25 }, (_, step) => {
    const angle = (Math.PI * step) / 24;
    return [from + ((to - from) * (1 - Math.cos(angle))) / 2, y - rise * Math.sin(angle)];
  });
}

/**
 * Forces span many powers of ten over a run, so the three arrows are in proportion to one another
 * only. The inspector gives their sizes.
 * @param {Player} player
 * @returns {Layer}
 */
export function forceArrows({ inspection }) {
  return {
    inputs: () => [inspection.findings()],
    draw(painter, plot) {
      const findings = inspection.findings();
      if (!findings?.forces) return;
      const { size } = plot.surface;
      const { unit } = size;
      const { attraction, repulsion, net } = findings.forces;
      const forces = [attraction, repulsion, net];
      const strongest = Math.max(...forces.map((force) => Math.hypot(...force)));
      const gain = 1 / (strongest * plot.camera.scale);
      const arrows = forces.map((force) =>
        plot.camera.turn([...plot.player.oriented(force)].map((part) => part * gain)),
      );
      const [x, y] = plot.at(findings.index);
      const length = arrowLength([x, y], arrows, size);
      const colours = [themeColours().accent, themeColours().push, themeColours().text];
      for (const [row, [across, down]] of arrows.entries()) {
        const from = [x, plot.dims === 1 ? y - (38 - 12 * row) * unit : y];
        const by = [across * length, down * length];
        arrow(painter, from, by, { colour: colours[row], width: 2.5 * unit });
      }
    },
  };
}

/**
 * The pixels for an arrow of length 1: fewer near an edge, so that every head stays on the map.
 * @param {number[]} from
 * @param {ArrayLike<number>[]} arrows
 * @param {{ width: number, height: number, unit: number }} size
 */
export function arrowLength(from, arrows, { width, height, unit }) {
  const room = arrows.flatMap((by) =>
    [width, height].map((end, axis) =>
      by[axis] ? ((by[axis] > 0 ? end : 0) - from[axis]) / by[axis] : Infinity,
    ),
  );
  return Math.max(ARROW_PIXELS.min * unit, Math.min(ARROW_PIXELS.max * unit, ...room));
}
