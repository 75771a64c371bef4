/**
 * The history of a 1-D run: iterations go down the screen, and the line of points slides along the
 * paths that they take. Each iteration is stretched to the full width.
 */

/** @import { Player } from "../../run/player.js" */
/** @import { Run } from "../../run/run.js" */
/** @import { Backdrop, Painter } from "./painter.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { derived } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { format, say } from "../../lib/translation.js";
import { boundsOf, Camera } from "./camera.js";
import { roundDown } from "./guides.js";

const MAX_PATHS = 1500;
const MAX_SEGMENTS = 120_000;
/** Paths are drawn once, a few at each refresh, so that playback does not stall. */
const SEGMENTS_PER_REFRESH = 1500;
const FUTURE_ALPHA = 0.16;

/**
 * @param {Player} player
 * @param {Plot} plot
 * @returns {Layer}
 */
export function paths(player, plot) {
  const { colouring, state } = player;
  const history = derived(
    () => [
      state.run,
      state.orientation,
      state.view,
      plot.surface.size,
      colouring.steadyPaint(),
      colouring.faded(),
    ],
    () => state.run && historyOf(state.run, plot),
  );
  return {
    inputs: () => (plot.dims === 1 ? [history(), state.run?.frames, state.run?.state] : []),
    draw(painter) {
      const backdrop = plot.dims === 1 && history();
      if (!backdrop) return;
      const { width, unit } = plot.surface.size;
      const now = plot.at(0)[1];
      drawTimeAxis(painter, plot, state.run?.scene?.iterations ?? 0);
      painter.lines([[0, width].map((x) => [x, now])], {
        colour: themeColours().muted,
        width: unit,
      });
      painter.backdrop(backdrop, now, FUTURE_ALPHA);
    },
  };
}

/**
 * The points' paths. Each step joins one row of the screen to the next, a few frames later.
 * @param {Run} run
 * @param {Plot} plot
 * @returns {Backdrop}
 */
function historyOf(run, plot) {
  const { height, unit } = plot.surface.size;
  const { swatches, swatchOf } = plot.player.colouring.steadyPaint();
  const faded = plot.player.colouring.faded();
  const unfaded = [...swatchOf.keys()].filter((i) => !faded?.[i]);
  const points = unfaded.filter((_, rank) => rank % Math.ceil(unfaded.length / MAX_PATHS) === 0);
  const bundles = swatches.map((_, swatch) => points.filter((i) => swatchOf[i] === swatch));

  const { iterations = 0, stride = 1 } = run.scene ?? {};
  const pathCount = Math.max(1, points.length);
  const rowCount = Math.min(height / 2, MAX_SEGMENTS / pathCount);
  const framesPerRow = Math.ceil(iterations / stride / rowCount) || 1;
  const width = unit * (pathCount < 50 ? 1.6 : 1);
  const opacity = Math.min(0.8, 7 / Math.sqrt(pathCount));
  return {
    stepsPerRefresh: Math.ceil(SEGMENTS_PER_REFRESH / pathCount),
    steps() {
      const steps = (run.frames.length - 1) / framesPerRow;
      return run.state === "running" ? Math.floor(steps) : Math.ceil(steps);
    },
    draw(painter, first, end) {
      const rows = Array.from({ length: end - first + 1 }, (_, row) => {
        const index = Math.min((first + row) * framesPerRow, run.frames.length - 1);
        return rowOf(run.frames[index], iterations, plot);
      });
      for (const [swatch, bundle] of bundles.entries()) {
        const lines = bundle.map((i) => rows.map((row) => [row[3 * i], row[3 * i + 1]]));
        painter.lines(lines, { colour: swatches[swatch].colour, width, opacity });
      }
    },
  };
}

/**
 * Where a frame's points lie on the screen, on the line of its own iteration.
 * @param {import("../../run/types.js").Frame} frame
 * @param {number} iterations
 * @param {Plot} plot
 */
function rowOf(frame, iterations, plot) {
  const { surface, viewer, player } = plot;
  const positions = player.oriented(frame.positions);
  const camera = new Camera();
  camera.follow(boundsOf(positions, 1), 1, surface.size);
  camera.aim(viewer.view, 1, surface.size, plot.baseline(frame.iteration / iterations));
  return camera.project(positions, 1);
}

/**
 * @param {Painter} painter
 * @param {Plot} plot
 * @param {number} iterations
 */
function drawTimeAxis(painter, plot, iterations) {
  if (!iterations) return;
  const { width, height, unit } = plot.surface.size;
  const gap = Math.max(1, roundDown(iterations / (height / unit < 350 ? 2 : 4)));
  const style = { colour: themeColours().muted, size: 10 };
  for (let iteration = 0; iteration <= iterations; iteration += gap) {
    const y = plot.baseline(iteration / iterations);
    const across = [0, width].map((x) => [x, y]);
    painter.lines([across], { colour: themeColours().rule, width: 1 });
    const text = iteration ? format(iteration, {}) : say("iteration 0");
    painter.text(text, [5 * unit, y - (iteration ? 7 : 16) * unit], style);
  }
}
