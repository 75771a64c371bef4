/**
 * A 1-D run as a story: iterations go down the screen, and the line of points slides along the
 * paths that they take. Each iteration is stretched to the full width.
 */

/** @import { Player } from "../../run/player.js" */
/** @import { Run } from "../../run/run.js" */
/** @import { Layer, Plot } from "./plot.js" */

import { h } from "../../lib/dom.js";
import { derived, live } from "../../lib/live.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { format, say } from "../../lib/translation.js";
import { boundsOf, Camera } from "./camera.js";
import { roundDown } from "./guides.js";
import { label, line } from "./strokes.js";

const MAX_PATHS = 1500;
const MAX_SEGMENTS = 120_000;
/** Paths are drawn once, a few at each refresh, so that playback does not stall. */
const SEGMENTS_A_REFRESH = 1500;
export const FUTURE_ALPHA = 0.16;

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
      colouring.ofData(),
      colouring.faded(),
    ],
    () => state.run && new History(state.run, plot),
  );
  return {
    inputs: () => (plot.dims === 1 ? [history()?.drawn.index, state.run?.frames] : []),
    draw(context) {
      const drawing = plot.dims === 1 && history();
      if (!drawing) return;
      const { width, height, unit } = plot.surface.size;
      const now = plot.at(0)[1];
      drawing.extend();
      drawTimeAxis(context, plot, drawing.iterations);
      context.globalAlpha = FUTURE_ALPHA;
      context.drawImage(drawing.canvas, 0, 0, width, height);
      context.globalAlpha = 1;
      const across = [0, width].map((x) => [x, now]);
      line(context, across, themeColours().muted, unit);
      context.clip(new Path2D(`M0 0H${width}V${now}H0z`));
      context.drawImage(drawing.canvas, 0, 0, width, height);
    },
  };
}

class History {
  drawn = live({ index: 0 });

  /**
   * @param {Run} run
   * @param {Plot} plot
   */
  constructor(run, plot) {
    const { width, height, ratio, unit } = plot.surface.size;
    const { swatches, swatchOf } = plot.player.colouring.ofData();
    const faded = plot.player.colouring.faded();
    const unfaded = [...swatchOf.keys()].filter((i) => !faded?.[i]);
    const points = unfaded.filter((_, rank) => rank % Math.ceil(unfaded.length / MAX_PATHS) === 0);
    this.run = run;
    this.plot = plot;
    this.iterations = run.scene?.iterations ?? 0;
    this.bundles = swatches.map(({ colour }, swatch) => {
      return { colour, points: points.filter((i) => swatchOf[i] === swatch) };
    });
    this.pathCount = Math.max(1, points.length);
    const rows = Math.min(height / 2, MAX_SEGMENTS / this.pathCount);
    this.framesARow = Math.ceil(this.iterations / (run.scene?.stride ?? 1) / rows) || 1;
    this.canvas = h("canvas", {
      width: Math.ceil(width * ratio),
      height: Math.ceil(height * ratio),
    });
    this.context = contextOf(this.canvas);
    this.context.scale(ratio, ratio);
    this.context.globalAlpha = Math.min(0.8, 7 / Math.sqrt(this.pathCount));
    this.context.lineWidth = unit * (this.pathCount < 50 ? 1.6 : 1);
  }

  extend() {
    const { context, run, drawn } = this;
    for (let spent = 0; spent < SEGMENTS_A_REFRESH; spent += this.pathCount) {
      const last = run.frames.length - 1;
      const next = Math.min(
        drawn.index + this.framesARow,
        run.state === "running" ? Infinity : last,
      );
      if (next > last || next === drawn.index) return;
      const [from, to] = [drawn.index, next].map((index) =>
        rowOf(run.frames[index], this.iterations, this.plot),
      );
      for (const { colour, points } of this.bundles) {
        context.strokeStyle = colour;
        context.beginPath();
        for (const i of points) {
          context.moveTo(from[3 * i], from[3 * i + 1]);
          context.lineTo(to[3 * i], to[3 * i + 1]);
        }
        context.stroke();
      }
      drawn.index = next;
    }
  }
}

/**
 * Where a frame's points lie on the screen, on the line of its own iteration.
 * @param {import("../../run/types.js").Frame} frame
 * @param {number} iterations
 * @param {Plot} plot
 */
export function rowOf(frame, iterations, plot) {
  const { surface, viewer, player } = plot;
  const positions = player.oriented(frame.positions);
  const camera = new Camera();
  camera.follow(boundsOf(positions, 1), 1, surface.size);
  camera.aim(viewer.view, 1, surface.size, plot.baseline(frame.iteration / iterations));
  return camera.project(positions, 1);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Plot} plot
 * @param {number} iterations
 */
export function drawTimeAxis(context, plot, iterations) {
  if (!iterations) return;
  const { width, height, unit } = plot.surface.size;
  const gap = Math.max(1, roundDown(iterations / (height / unit < 350 ? 2 : 4)));
  context.font = plot.surface.font(10);
  for (let iteration = 0; iteration <= iterations; iteration += gap) {
    const y = plot.baseline(iteration / iterations);
    const across = [0, width].map((x) => [x, y]);
    line(context, across, themeColours().rule, 1);
    const text = iteration ? format(iteration, {}) : say("iteration 0");
    label(context, text, [5 * unit, y - (iteration ? 7 : 16) * unit], themeColours().muted);
  }
}
