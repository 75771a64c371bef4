/** Points on a canvas that can be zoomed, turned, hovered and picked: the map, or the data. */

/** @import { Player } from "../../run/player.js" */
/** @import { Paint } from "../../run/colouring.js" */
/** @import { View } from "../../run/view.js" */
/** @import { Painter } from "./painter.js" */

import { derived, onRefresh, wake } from "../../lib/live.js";
import { Surface, themeColours } from "../../lib/surface.js";
import { boundsOf, Camera } from "./camera.js";
import { CanvasPainter } from "./canvas-painter.js";
import { markRadius } from "./marks.js";

/**
 * @typedef {object} Subject what a plot shows
 * @property {Float32Array | Float64Array} positions
 * @property {number} dims
 * @property {Paint} paint
 * @property {Float32Array | Float64Array} [framed] the positions to keep in view, if not those drawn
 * @property {number} [progress] from 0 to 1: how far down the screen a 1-D map lies
 *
 * @typedef {object} Layer something drawn under or over the points
 * @property {(painter: Painter, plot: Plot) => void} draw
 * @property {() => unknown[]} [inputs] what it depends on, beyond the plot itself
 * @property {(plot: Plot) => boolean} [hidesPoints]
 * @property {() => Float32Array | undefined} [framed] positions of its own to keep in view
 * @property {(place: [number, number], tolerance: number) => Target | null} [target]
 *
 * @typedef {object} Target something of a layer's own that is under the pointer
 * @property {() => Node} card
 * @property {() => void} choose
 *
 * @typedef {(player: Player, signal: AbortSignal) => Layer} LayerMaker
 */

const LINE_MARGINS = { top: 44, bottom: 64 };

export class Plot {
  camera = new Camera();
  /** A row for each point: x and y in pixels, and nearness to the eye. */
  screen = new Float32Array();
  count = 0;
  dims = 2;
  radius = 1;
  bounds = boundsOf([], 0);
  /** @type {Layer[]} */
  under = [];
  /** @type {Layer[]} */
  over = [];
  /** @type {Paint} */
  #paint = { swatches: [], swatchOf: new Uint8Array() };
  #painter;
  #subject;
  /** Counts the redraws that the plot itself has asked for. */
  #extraDraws = 0;
  #wantsRedraw = false;

  /**
   * @param {HTMLElement} box
   * @param {Player} player
   * @param {{ view: View }} viewer live state that holds the user's view
   * @param {() => Subject | null} subject gives the same object until something has changed
   * @param {AbortSignal} signal
   */
  constructor(box, player, viewer, subject, signal) {
    this.player = player;
    this.viewer = viewer;
    this.#subject = subject;
    this.surface = new Surface(box, signal);
    this.#painter = new CanvasPainter(this.surface.context, this.surface);
    const inputs = () => [
      ...[subject(), viewer.view, this.surface.size, this.#extraDraws, themeColours()],
      ...[player.colouring.faded(), ...[...this.under, ...this.over].flatMap((l) => l.inputs?.())],
    ];
    const redraw = derived(inputs, () => this.#draw(subject()));
    onRefresh(signal, () => {
      // A run on its way out is not worth the time that the next one needs.
      if (this.#wantsRedraw && player.state.pending?.state !== "running") this.#extraDraws += 1;
      redraw();
    });
  }

  /**
   * How far down the screen a 1-D map lies.
   * @param {number} progress
   */
  baseline(progress) {
    const { height, unit } = this.surface.size;
    const [top, bottom] = [LINE_MARGINS.top * unit, height - LINE_MARGINS.bottom * unit];
    return top + progress * (bottom - top);
  }

  /**
   * @param {number} index
   * @returns {[number, number]}
   */
  at(index) {
    return [this.screen[3 * index], this.screen[3 * index + 1]];
  }

  /**
   * The nearest point to a place on the screen, if one is within reach. Faded ones are passed over.
   * @param {[number, number]} place
   * @param {number} tolerance pixels beyond a point's own edge
   */
  pick([x, y], tolerance) {
    const { screen } = this;
    const faded = this.player.focus.isolated === null ? null : this.player.colouring.faded();
    let least = (this.radius + tolerance) ** 2;
    let found = null;
    for (let i = 0; i < this.count; i++) {
      const squared = (screen[3 * i] - x) ** 2 + (screen[3 * i + 1] - y) ** 2;
      if (squared < least && !faded?.[i]) [least, found] = [squared, i];
    }
    return found;
  }

  /**
   * What a layer has over the points at a place on the screen.
   * @param {[number, number]} place
   * @param {number} tolerance
   */
  targetAt(place, tolerance) {
    return this.over.map((layer) => layer.target?.(place, tolerance)).find(Boolean) ?? null;
  }

  /**
   * Draw every layer, with the points where the screen last had them.
   * @param {Painter} painter
   */
  drawWith(painter) {
    const { screen, count, dims, radius } = this;
    const faded = this.player.colouring.faded();
    for (const layer of this.under) layer.draw(painter, this);
    if (!this.over.some((layer) => layer.hidesPoints?.(this))) {
      painter.marks({ screen, count, dims, radius, paint: this.#paint, faded });
    }
    for (const layer of this.over) layer.draw(painter, this);
  }

  /**
   * Draw every layer as it would lie in a box of another size, and leave the screen as it is.
   * @param {Painter} painter
   * @param {{ width: number, height: number, unit: number }} box
   */
  drawSized(painter, box) {
    const subject = this.#subject();
    if (!subject) return;
    const { surface, viewer, camera, screen, radius } = this;
    const { size } = surface;
    surface.size = { ...size, ...box };
    Object.assign(this, { camera: new Camera(), screen: new Float32Array() });
    try {
      if (size.width && camera.fit) {
        // A pan is a share of the box, so it is worked out again to keep the same place central.
        this.#place(subject);
        const { view } = viewer;
        const growth = this.camera.fit / camera.fit;
        const [x, y] = [(view.x * size.width) / box.width, (view.y * size.height) / box.height];
        this.viewer = { view: { ...view, x: x * growth, y: y * growth } };
      }
      this.#place(subject);
      this.drawWith(painter);
    } finally {
      surface.size = size;
      Object.assign(this, { viewer, camera, screen, radius });
    }
  }

  /** @param {Subject | null} subject */
  #draw(subject) {
    if (!subject || !this.surface.isVisible) return;
    const isEasing = this.#place(subject);
    this.surface.begin();
    this.#painter.isUnfinished = false;
    this.drawWith(this.#painter);
    this.#wantsRedraw = isEasing || this.#painter.isUnfinished;
    if (this.#wantsRedraw) wake();
  }

  /**
   * Work out where each point lies on the screen.
   * @param {Subject} subject
   * @returns {boolean} whether the camera has further to go
   */
  #place({ positions, dims, paint, framed = positions, progress = 0.5 }) {
    const { size } = this.surface;
    this.dims = dims;
    this.count = positions.length / dims;
    this.radius = markRadius(this.count, size, this.viewer.view.zoom);
    const boxes = [framed, ...this.over.map((layer) => layer.framed?.())].flatMap((positions) =>
      positions ? boundsOf(positions, dims) : [],
    );
    this.bounds = boundsOf(
      boxes.flatMap(({ low, high }) => [...low, ...high]),
      3,
    );
    this.#paint = paint;
    const isEasing = this.camera.follow(this.bounds, dims, size);
    this.camera.aim(this.viewer.view, dims, size, this.baseline(progress));
    if (this.screen.length !== 3 * this.count) this.screen = new Float32Array(3 * this.count);
    this.camera.project(positions, dims, this.screen);
    return isEasing;
  }
}
