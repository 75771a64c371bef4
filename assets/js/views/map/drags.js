/** What a drag can do on a plot: move the view, lasso points, or move them. */

/** @import { Layer, Plot } from "./plot.js" */

import { live } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { drop } from "../../run/interference.js";
import { ZOOM_RANGE } from "../../run/view.js";

/**
 * @typedef {[number, number]} Place
 * @typedef {{ move(to: Place): void, end?(): void, cancel?(): void }} Drag
 */

const RADIANS_PER_PIXEL = 0.008;

/**
 * Pan, or in 3-D turn.
 * @param {Plot} plot
 * @param {Place} from
 * @param {boolean} turns
 * @returns {Drag}
 */
export function panOrRotate({ viewer, surface }, from, turns) {
  const before = viewer.view;
  return {
    move(to) {
      const [across, down] = [to[0] - from[0], to[1] - from[1]];
      const pitch = Math.max(
        -Math.PI / 2,
        Math.min(before.pitch + down * RADIANS_PER_PIXEL, Math.PI / 2),
      );
      const { width, height } = surface.size;
      viewer.view = turns
        ? { ...before, yaw: before.yaw - across * RADIANS_PER_PIXEL, pitch }
        : { ...before, x: before.x + across / width, y: before.y + down / height };
    },
  };
}

/**
 * Zoom so that what was at one place of the screen comes to another.
 * @param {Plot} plot
 * @param {number} factor
 * @param {Place} from
 * @param {Place} to
 */
export function zoom({ viewer, surface }, factor, from, to = from) {
  const { view } = viewer;
  const { width, height } = surface.size;
  const level = Math.max(ZOOM_RANGE[0], Math.min(view.zoom * factor, ZOOM_RANGE[1]));
  const pan = (/** @type {number} */ axis, /** @type {number} */ side, /** @type {number} */ old) =>
    to[axis] / side - 0.5 - ((from[axis] / side - 0.5 - old) * level) / view.zoom;
  viewer.view = { ...view, zoom: level, x: pan(0, width, view.x), y: pan(1, height, view.y) };
}

/**
 * Move points, and let the run go on from where they are dropped.
 * @param {Plot} plot
 * @param {Place} from
 * @param {number[]} indices
 * @returns {Drag}
 */
export function movePoints({ player, camera, dims }, from, indices) {
  const { state } = player;
  return {
    move(to) {
      const offset = [to[0] - from[0], from[1] - to[1]].map((pixels) => pixels / camera.scale);
      state.drag = { indices, offset: offset.slice(0, dims) };
    },
    end: () => state.drag && drop(player, state.drag),
    cancel: () => Object.assign(state, { drag: null }),
  };
}

/** Draws the loop while it is being made, and selects what it holds. */
export class Lasso {
  #state = live({ loop: /** @type {Place[]} */ ([]) });

  /** @type {Layer} */
  layer = {
    inputs: () => [this.#state.loop],
    draw: (painter, { surface }) => {
      const { loop } = this.#state;
      if (!loop.length) return;
      const colour = themeColours().accent;
      painter.lines([[...loop, loop[0]]], {
        colour,
        width: 1.5 * surface.size.unit,
        dashes: [5, 4],
      });
      painter.polygon(loop, colour, 0.1);
    },
  };

  /**
   * @param {Plot} plot
   * @param {Place} from
   * @returns {Drag}
   */
  begin(plot, from) {
    const state = this.#state;
    const cancel = () => Object.assign(state, { loop: [] });
    state.loop = [from];
    return {
      move: (to) => Object.assign(state, { loop: [...state.loop, to] }),
      end() {
        const inside = enclosed(plot, state.loop);
        plot.player.colouring.pick({ selection: inside.length ? inside : null });
        cancel();
      },
      cancel,
    };
  }
}

/**
 * The points inside a loop. Its crossings are found once for each row of pixels, so the work for a
 * point does not grow with the loop's length.
 * @param {Plot} plot
 * @param {Place[]} loop
 */
function enclosed({ screen, count }, loop) {
  /** @type {Map<number, number[]>} */
  const crossings = new Map();
  for (const [i, [x0, y0]] of loop.entries()) {
    const [x1, y1] = loop[(i + 1) % loop.length];
    for (let row = Math.ceil(Math.min(y0, y1)); row < Math.max(y0, y1); row++) {
      crossings.set(row, [
        ...(crossings.get(row) ?? []),
        x0 + ((row - y0) * (x1 - x0)) / (y1 - y0),
      ]);
    }
  }
  const inside = [];
  for (let i = 0; i < count; i++) {
    const passed = crossings.get(Math.round(screen[3 * i + 1]))?.filter((x) => x < screen[3 * i]);
    if (passed && passed.length % 2) inside.push(i);
  }
  return inside;
}
