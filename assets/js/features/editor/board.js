/** The square on which points are drawn, by mouse, finger or keys. */

/** @import { Player } from "../../run/player.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Place } from "./strokes.js" */

import { claimTouches } from "../../lib/dom.js";
import { live, watch } from "../../lib/live.js";
import { Surface, themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { CanvasPainter } from "../../views/map/canvas-painter.js";
import { markRadius } from "../../views/map/marks.js";
import { onGrid, SIDE } from "./drawing.js";
import { BRUSH_RADIUS, nearest } from "./strokes.js";

const MARGIN_PIXELS = 7;
const REACH_PIXELS = { mouse: 9, touch: 16 };
const GRID_CELLS = 8;
const SPRAY_MILLISECONDS = 45;
const KEY_STEP = SIDE / 32;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Board {
  state = live({
    /** @type {Place | null} */
    cursor: null,
    byKeys: false,
  });
  /** @type {number | null} the one pointer that is drawing */
  #pointer = null;
  #sprayTimer = 0;
  #sketch;
  #focus;
  #painter;

  /**
   * @param {HTMLElement} box
   * @param {Sketch} sketch
   * @param {Player["focus"]} focus
   * @param {AbortSignal} signal
   */
  constructor(box, sketch, focus, signal) {
    this.#sketch = sketch;
    this.#focus = focus;
    this.surface = new Surface(box, signal);
    this.#painter = new CanvasPainter(this.surface.context, this.surface);
    this.surface.describe(say("The drawing"));
    const { canvas } = this.surface;
    canvas.setAttribute("role", "application");
    canvas.tabIndex = 0;
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#up(event);
    canvas.onpointercancel = (event) => this.#up(event);
    canvas.onpointerleave = () => this.#aim(null);
    claimTouches(canvas);
    canvas.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    canvas.onfocus = () => canvas.matches(":focus-visible") && this.#useKeys();
    canvas.onblur = () => {
      if (!this.state.byKeys) return;
      sketch.release();
      this.state.byKeys = false;
      this.#aim(null);
    };
    signal.addEventListener("abort", () => clearInterval(this.#sprayTimer));
    watch(
      signal,
      () => [
        ...[sketch.points, sketch.state.tool, this.state.cursor, this.state.byKeys],
        ...[focus.hover, focus.pair, this.surface.size, themeColours()],
      ],
      () => this.#draw(),
    );
  }

  /** Where the grid's origin is on the canvas, and the pixels to one of its steps. */
  get #frame() {
    const { width, height } = this.surface.size;
    const side = Math.min(width, height) - 2 * MARGIN_PIXELS;
    return { left: (width - side) / 2, bottom: (height + side) / 2, scale: side / SIDE };
  }

  /** @param {Place} place */
  #toScreen({ x, y }) {
    const { left, bottom, scale } = this.#frame;
    return [left + x * scale, bottom - y * scale];
  }

  /** @param {PointerEvent} event */
  #placeOf(event) {
    const { left, bottom, scale } = this.#frame;
    const [x, y] = this.surface.locate(event);
    return { x: onGrid((x - left) / scale), y: onGrid((bottom - y) / scale) };
  }

  /** @param {string} [pointerType] */
  #reach(pointerType) {
    return REACH_PIXELS[pointerType === "touch" ? "touch" : "mouse"] / this.#frame.scale;
  }

  /** @param {Place | null} cursor */
  #aim(cursor) {
    const { points, state } = this.#sketch;
    this.state.cursor = cursor;
    this.#focus.hover = cursor && !state.draft ? nearest(points, cursor, this.#reach()) : null;
    const takes = state.tool === "shift" || (state.tool === "draw" && this.#focus.hover !== null);
    this.surface.canvas.style.cursor = takes ? "grab" : "";
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button || this.#pointer !== null) return;
    const sketch = this.#sketch;
    const place = this.#placeOf(event);
    this.#pointer = event.pointerId;
    this.surface.canvas.setPointerCapture(event.pointerId);
    this.state.byKeys = false;
    sketch.press(place, this.#reach(event.pointerType));
    this.#aim(place);
    if (sketch.state.tool !== "spray") return;
    const spray = () => sketch.move(this.state.cursor ?? place);
    this.#sprayTimer = setInterval(spray, SPRAY_MILLISECONDS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#pointer !== null && event.pointerId !== this.#pointer) return;
    if (this.state.byKeys && this.#sketch.state.draft) return;
    const place = this.#placeOf(event);
    this.#aim(place);
    if (this.#sketch.state.tool !== "spray") this.#sketch.move(place);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (event.pointerId !== this.#pointer) return;
    this.#pointer = null;
    clearInterval(this.#sprayTimer);
    if (event.type === "pointercancel") this.#sketch.cancel();
    else this.#sketch.release();
  }

  /** Show the keys' cursor, and return where it is. */
  #useKeys() {
    const cursor = this.state.cursor ?? { x: SIDE >> 1, y: SIDE >> 1 };
    Object.assign(this.state, { cursor, byKeys: true });
    return cursor;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was one of the board's
   */
  #key({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    const sketch = this.#sketch;
    const arrow = ARROWS[key];
    if (ctrlKey || metaKey || altKey) return false;
    if (arrow) {
      const [{ x, y }, step] = [this.#useKeys(), shiftKey ? KEY_STEP / 8 : KEY_STEP];
      const place = { x: onGrid(x + step * arrow[0]), y: onGrid(y + step * arrow[1]) };
      this.#aim(place);
      sketch.move(place);
    } else if (key === "Enter") this.#enter(this.#useKeys());
    else if (key === "Escape" && sketch.state.draft) sketch.cancel();
    else if (key === "Delete" || key === "Backspace") {
      sketch.press(this.#useKeys(), this.#reach(), "erase");
      sketch.release();
    } else if (key.toLowerCase() === "n" && !sketch.state.draft) {
      const { points } = sketch;
      const here = nearest(points, this.#useKeys(), 0) ?? (shiftKey ? 0 : -1);
      this.#aim(points.at((here + (shiftKey ? -1 : 1)) % points.length) ?? this.state.cursor);
    } else return false;
    return true;
  }

  /**
   * Enter is a click, but what it picks up stays held until the next Enter.
   * @param {Place} cursor
   */
  #enter(cursor) {
    const sketch = this.#sketch;
    const { tool, draft } = sketch.state;
    const isOnPoint = nearest(sketch.points, cursor, this.#reach()) !== null;
    if (!draft) sketch.press(cursor, this.#reach());
    if (draft || !(tool === "shift" || (tool === "draw" && isOnPoint))) sketch.release();
  }

  #draw() {
    if (!this.surface.isVisible) return;
    const { points, options } = this.#sketch;
    const { size } = this.surface;
    this.surface.begin();
    const rules = Array.from({ length: GRID_CELLS + 1 }, (_, i) => (i * SIDE) / GRID_CELLS);
    const lines = rules.flatMap((at) => [
      [0, SIDE].map((y) => this.#toScreen({ x: at, y })),
      [0, SIDE].map((x) => this.#toScreen({ x, y: at })),
    ]);
    this.#painter.lines(lines, { colour: themeColours().rule, width: 1 });

    const radius = markRadius(Math.max(points.length, 30), size, 1);
    const screen = Float32Array.from(points.flatMap((point) => [...this.#toScreen(point), 0]));
    const paint = { ...options, swatchOf: Uint8Array.from(points, ({ group }) => group) };
    this.#painter.marks({ screen, count: points.length, dims: 2, radius, paint, faded: null });
    const ring = { colour: themeColours().text, width: 2 * size.unit };
    for (const index of [this.#focus.hover, ...(this.#focus.pair ?? [])]) {
      const point = points[index ?? -1];
      if (point) this.#painter.ring(this.#toScreen(point), radius + 4 * size.unit, ring);
    }
    this.#drawCursor();
  }

  #drawCursor() {
    const { cursor, byKeys } = this.state;
    if (!cursor) return;
    const { tool, draft } = this.#sketch.state;
    const [x, y] = this.#toScreen(cursor);
    const stroke = { colour: themeColours().accent, width: byKeys && draft ? 3 : 1.5 };
    if (tool === "spray") this.#painter.ring([x, y], BRUSH_RADIUS * this.#frame.scale, stroke);
    if (tool === "erase" || tool === "recolour")
      this.#painter.ring([x, y], REACH_PIXELS.mouse, stroke);
    if (!byKeys) return;
    const arms = Object.values(ARROWS).map(([across, down] = [0, 0]) =>
      [6, 16].map((length) => [x + across * length, y + down * length]),
    );
    this.#painter.lines(arms, stroke);
  }
}
