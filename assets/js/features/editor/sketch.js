/** A player's drawing: what its link holds, the stroke under way, and the steps to undo. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Point } from "./drawing.js" */
/** @import { Place, Stroke, Tool } from "./strokes.js" */

import { onButton } from "../../lib/dom.js";
import { linkValue } from "../../lib/link.js";
import { derived, live, watch } from "../../lib/live.js";
import { targetBlock } from "../../maths/affinities.js";
import { playerAround } from "../../run/player.js";
import { previewTarget } from "../../views/panels/matrices.js";
import { formatDrawing, readDrawing, STEPS_PER_UNIT } from "./drawing.js";
import { STROKES } from "./strokes.js";

/**
 * `app/features/editor/widget.py` writes these.
 * @typedef {object} DrawingOptions
 * @property {string} starter
 * @property {number} maxPoints
 * @property {import("../../run/colouring.js").Swatch[]} swatches
 */

export const DRAWN = "drawn";

/** @type {WeakMap<Player, Sketch>} */
const sketches = new WeakMap();

/** @param {Player} player */
export function sketchOf(player) {
  return sketches.get(player);
}

/**
 * Keeps the sketch for as long as the page, since the editor goes whenever another tab opens.
 * @type {Widget<DrawingOptions>}
 */
export function drawing(element, options, signal) {
  const player = playerAround(element);
  const sketch = new Sketch(player, options);
  sketches.set(player, sketch);
  onButton(
    "dataset",
    (name) => name === DRAWN && Object.assign(player.look, { panel: "" }),
    signal,
  );
  watch(
    signal,
    () => [sketch.isOpen, player.state.pending?.state],
    () => {
      const hasNoRun = player.state.pending?.state === "failed";
      if (sketch.isOpen) player.element.dataset.drawing = hasNoRun ? "unmapped" : "mapped";
      else delete player.element.dataset.drawing;
    },
  );
  watch(
    signal,
    () => [sketch.state.draft, player.shown?.phase],
    () => sketch.state.draft && followWithP(player, sketch.state.draft),
  );
}

export class Sketch {
  state = live({
    /** @type {Tool} */
    tool: "draw",
    group: 0,
    /** @type {Point[] | null} the drawing, while a stroke is changing it */
    draft: null,
    /** @type {string[]} */
    past: [],
    /** @type {string[]} */
    future: [],
  });
  /** @type {Stroke | null} */
  #stroke = null;
  #player;

  /**
   * @param {Pick<Player, "state" | "set">} player
   * @param {DrawingOptions} options
   */
  constructor(player, options) {
    this.#player = player;
    this.options = options;
  }

  #linked = derived(
    () => [this.#player.state.link],
    () => {
      const { link } = this.#player.state;
      const text = linkValue(link, "drawing") || this.options.starter;
      const points = readDrawing(text).slice(0, this.options.maxPoints);
      return { isOpen: linkValue(link, "dataset") === DRAWN, text, points };
    },
  );

  get isOpen() {
    return this.#linked().isOpen;
  }

  get points() {
    return this.state.draft ?? this.#linked().points;
  }

  /**
   * @param {Place} from
   * @param {number} reach
   * @param {Tool} [tool]
   */
  press(from, reach, tool = this.state.tool) {
    const { points } = this.#linked();
    const { maxPoints } = this.options;
    this.#stroke = STROKES[tool]({ points, from, reach, group: this.state.group, maxPoints });
    this.move(from);
  }

  /** @param {Place} to */
  move(to) {
    if (this.#stroke) this.state.draft = this.#stroke(to);
  }

  release() {
    const { draft } = this.state;
    this.#stroke = this.state.draft = null;
    if (draft) this.replace(draft);
  }

  cancel() {
    this.#stroke = this.state.draft = null;
    previewTarget(null);
  }

  /** @param {Point[]} points the whole drawing, as one step to undo */
  replace(points) {
    const [before, after] = [this.#linked().text, formatDrawing(points)];
    if (after === before) return;
    Object.assign(this.state, { past: [...this.state.past, before], future: [] });
    this.#player.set({ drawing: after, subset: null });
  }

  undo() {
    this.#travel("past", "future");
  }

  redo() {
    this.#travel("future", "past");
  }

  /**
   * @param {"past" | "future"} from
   * @param {"past" | "future"} to
   */
  #travel(from, to) {
    const { state } = this;
    const { text } = this.#linked();
    // The browser's Back may have undone some of these steps already.
    const index = state[from].findLastIndex((step) => step !== text);
    if (index < 0) return;
    this.cancel();
    this.#player.set({ drawing: state[from][index], subset: null });
    Object.assign(state, { [from]: state[from].slice(0, index), [to]: [...state[to], text] });
  }
}

/**
 * Show the P of points that are being moved. Prepared data waits for the server's, on release.
 * @param {Player} player
 * @param {Point[]} points
 */
function followWithP({ shown, state }, points) {
  const isPrepared = state.form?.controls.some(
    ({ group, value }) => group === "data" && value && value !== "none",
  );
  if (!shown || isPrepared || points.length !== shown.scene.data.points) return;
  const { phase, scene } = shown;
  const { metric, perplexity } = phase.settings;
  const places = points.map(({ x, y }) => ({ x: x / STEPS_PER_UNIT, y: y / STEPS_PER_UNIT }));
  const settings = { metric: String(metric), perplexity: Number(perplexity) };
  const target = targetBlock(places, scene.sample, phase.similarity.kind, settings);
  if (target) previewTarget(phase, target);
}
