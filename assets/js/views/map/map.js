/** The map: the frame on show, with its legend and tools. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Drag, Player } from "../../run/player.js" */
/** @import { LayerMaker } from "./plot.js" */

import { h } from "../../lib/dom.js";
import { derived, watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { colourMenu } from "./colour-menu.js";
import { density } from "./density.js";
import { Gestures } from "./gestures.js";
import { boundingBox, scaleBar } from "./guides.js";
import { highlights, names } from "./highlights.js";
import { labels } from "./labels.js";
import { legend } from "./legend.js";
import { notice } from "./notice.js";
import { forceArrows, neighbourLines } from "./overlays.js";
import { paths } from "./paths.js";
import { pictures } from "./pictures.js";
import { Plot } from "./plot.js";
import { toolbar, toolInUse } from "./toolbar.js";
import { trails } from "./trails.js";

/**
 * @typedef {object} MapOptions
 * @property {boolean} [tools] a toolbar, and points that can be dragged
 * @property {boolean} [legend]
 */

/** @type {WeakMap<Player, Plot>} */
const plots = new WeakMap();

/** @type {LayerMaker[]} */
const backgrounds = [];

/** @param {LayerMaker} background goes under the points of every map */
export function registerMapBackground(background) {
  backgrounds.push(background);
}

/** @param {Player} player */
export function plotOf(player) {
  return plots.get(player);
}

/** @type {Widget<MapOptions>} */
export function map(element, { tools = false, legend: hasLegend = true }, signal) {
  const player = playerAround(element);
  const box = h("div", { class: "plot" }, notice(player, signal));
  const bar = [
    tools && toolbar(player, signal),
    tools && hasLegend && colourMenu(player, signal),
    hasLegend && legend(player, signal),
  ];
  element.append(h("div", { class: "map-bar" }, ...bar), box);

  const plot = new Plot(box, player, player.state, subjectOf(player), signal);
  plots.set(player, plot);
  plot.under.push(...backgrounds.map((make) => make(player, signal)));
  plot.under.push(boundingBox, paths(player, plot), trails(player));
  const classNames = labels(player);
  plot.over.push(density(player), pictures(player, signal), classNames);
  plot.over.push(neighbourLines(player), names(player, classNames.shown));
  plot.over.push(forceArrows(player), highlights(player), scaleBar);
  new Gestures(plot, () => (tools || player.state.tool === "lasso" ? toolInUse(player) : "pan"));

  watch(
    signal,
    () => [player.shown?.scene],
    () => {
      const scene = player.shown?.scene;
      if (!scene) return plot.surface.describe(say("The map"));
      const { data, method, dims } = scene;
      const facts = { method: method.title, dims, points: data.points, data: data.title };
      const summary = say("A {dims}-D {method} map of {points} points of {data}.", facts);
      plot.surface.describe(`${summary} ${say("+ and − zoom, and W, A, S and D pan or turn.")}`);
    },
  );
}

/** @param {Player} player */
function subjectOf(player) {
  return derived(
    () => [
      player.positions(),
      player.colouring.paint(),
      player.state.drag,
      player.state.orientation,
    ],
    () => {
      if (!player.shown) return null;
      const { dims, iterations } = player.shown.scene;
      const framed = player.oriented(player.positions());
      const { drag } = player.state;
      const position = Math.min(player.clock.state.position, player.shown.run.arrived);
      return {
        positions: drag ? withDrag(framed, dims, drag) : framed,
        framed,
        dims,
        paint: player.colouring.paint(),
        progress: iterations ? position / iterations : 0.5,
      };
    },
  );
}

/**
 * @param {Float32Array} positions
 * @param {number} dims
 * @param {Drag} drag
 */
function withDrag(positions, dims, { indices, offset }) {
  const moved = positions.slice();
  for (const index of indices) {
    for (const [axis, step] of offset.entries()) moved[index * dims + axis] += step;
  }
  return moved;
}
