/** On the map, the answer to "why is this point here?": its neighbours and the forces on it. */

/** @import { Player } from "../../run/player.js" */
/** @import { Layer } from "./plot.js" */

import { themeColours } from "../../lib/surface.js";
import { arrow } from "./painter.js";

const MAX_ARROW_PIXELS = 80;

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
      const { unit } = plot.surface.size;
      const { attraction, repulsion, net } = findings.forces;
      const strongest = Math.max(...[attraction, repulsion, net].map((f) => Math.hypot(...f)));
      const gain = (MAX_ARROW_PIXELS * unit) / (strongest * plot.camera.scale);
      const [x, y] = plot.at(findings.index);
      const colours = [themeColours().accent, themeColours().push, themeColours().text];
      for (const [row, force] of [attraction, repulsion, net].entries()) {
        const from = [x, plot.dims === 1 ? y - (38 - 12 * row) * unit : y];
        const by = plot.camera.turn([...plot.player.oriented(force)].map((part) => part * gain));
        arrow(painter, from, by, { colour: colours[row], width: 2.5 * unit });
      }
    },
  };
}
