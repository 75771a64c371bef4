/** A square grid over two-column data, and on the map the same grid as the network bends it. */

/** @import { Player } from "../../run/player.js" */
/** @import { Run } from "../../run/run.js" */
/** @import { Layer, Plot } from "../../views/map/plot.js" */
/** @import { Painter } from "../../views/map/painter.js" */

import { latestWins } from "../../lib/latest.js";
import { live, watch } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { ask } from "./server.js";

/**
 * `app/features/placing/grid.py` writes these.
 * @typedef {object} Stretch
 * @property {number[]} iterations
 * @property {number} placesOnALine
 * @property {Float32Array} straight
 * @property {Float32Array} bent a whole grid for each of the iterations
 */

const STRETCH = 40;
/** How many are fetched ahead of playback. */
const AHEAD = 2;
const MIN_WIDTH_FOR_CAPTION = 340;

/** @type {WeakMap<Run, (Stretch | null)[]>} null for one that could not be had */
const fetched = new WeakMap();
const arrivals = live({ count: 0 });

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 * @returns {Layer}
 */
export function bentGrid(player, signal) {
  watch(
    signal,
    () => [player.shown?.run, firstMissing(player)],
    latestWins(async () => {
      const [run, stretch] = [player.shown?.run, firstMissing(player)];
      if (!run || stretch === undefined) return;
      /** @type {Promise<Stretch>} */
      const answer = ask("grid", { link: run.link, stretch }, signal);
      const known = fetched.get(run) ?? [];
      fetched.set(run, known);
      known[stretch] = await answer.catch(() => null); // the run itself says why it failed
      arrivals.count += 1;
    }),
  );
  return {
    inputs: () => [stretchOnShow(player)],
    draw(painter, plot) {
      const [stretch, { shown, clock }] = [stretchOnShow(player), player];
      if (!stretch || !shown) return;
      const isGliding = clock.state.playing && shown.frame.iteration < shown.run.arrived;
      const grid = gridAt(stretch, isGliding ? clock.state.position : shown.frame.iteration);
      drawLines(painter, plot, player.oriented(grid), stretch.placesOnALine);
      const { width, unit } = plot.surface.size;
      if (width < MIN_WIDTH_FOR_CAPTION * unit) return;
      const caption = say("A square grid over the data, as the network bends it");
      painter.text(caption, [12 * unit, 10 * unit], { colour: themeColours().muted, size: 11 });
    },
  };
}

/**
 * @param {Player} player
 * @returns {Layer}
 */
export function straightGrid(player) {
  const any = () => player.shown && fetched.get(player.shown.run)?.find(Boolean);
  return {
    inputs: () => [any()],
    draw(painter, plot) {
      const stretch = any();
      if (stretch) drawLines(painter, plot, stretch.straight, stretch.placesOnALine);
    },
  };
}

/**
 * The grid at a position in its stretch, between the two nearest that the server gave.
 * @param {Pick<Stretch, "iterations" | "bent">} stretch
 * @param {number} position
 */
function gridAt({ iterations, bent }, position) {
  const size = bent.length / iterations.length;
  const before = iterations.findLastIndex((iteration) => iteration <= position);
  const grid = bent.subarray(before * size, (before + 1) * size);
  if (before === iterations.length - 1) return grid;
  const share = (position - iterations[before]) / (iterations[before + 1] - iterations[before]);
  return grid.map((value, i) => value + share * (bent[(before + 1) * size + i] - value));
}

/** @param {Player} player */
function stretchOnShow({ shown }) {
  return shown && fetched.get(shown.run)?.[Math.floor(shown.frame.iteration / STRETCH)];
}

/**
 * The stretch to fetch next, if the run has a grid.
 * @param {Player} player
 */
function firstMissing({ shown, clock }) {
  if (!shown) return undefined;
  const { run, scene, frame } = shown;
  const hasGrid = scene.method.name === "parametric-tsne" && scene.data.features.length === 2;
  if (!hasGrid || scene.dims === 1) return undefined;
  const first = Math.floor(frame.iteration / STRETCH);
  const wanted = Array.from({ length: clock.state.playing ? 1 + AHEAD : 1 }, (_, i) => first + i);
  return wanted.find((i) => i * STRETCH <= run.arrived && fetched.get(run)?.[i] === undefined);
}

/**
 * @param {Painter} painter
 * @param {Plot} plot
 * @param {ArrayLike<number>} positions
 * @param {number} placesOnALine
 */
function drawLines(painter, { camera, dims, surface }, positions, placesOnALine) {
  const screen = camera.project(positions, dims);
  const lines = Array.from({ length: screen.length / 3 / placesOnALine }, (_, line) =>
    Array.from({ length: placesOnALine }, (_, place) => {
      const at = 3 * (line * placesOnALine + place);
      return [screen[at], screen[at + 1]];
    }),
  );
  painter.lines(lines, { colour: themeColours().muted, width: surface.size.unit, opacity: 0.35 });
}
