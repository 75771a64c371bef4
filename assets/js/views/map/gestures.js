/** Mouse, pen, fingers and keys on a plot. */

/** @import { Drag, Place } from "./drags.js" */
/** @import { Tool } from "../../run/player.js" */
/** @import { Plot, Target } from "./plot.js" */

import { hideTooltip, showTooltip } from "../../lib/tooltip.js";
import { wholeView } from "../../run/view.js";
import { Lasso, movePoints, panOrRotate, zoom } from "./drags.js";
import { MAX_SHAPES } from "./marks.js";
import { pointCard } from "./point-card.js";

/** Pixels that a pointer may stray and still click, and that it may miss a point by. */
const TOLERANCE = { mouse: 5, touch: 12 };
const KEY_ZOOM = 1.4;

export class Gestures {
  #plot;
  #tool;
  #lasso = new Lasso();
  /** @type {Map<number, Place>} */
  #pointers = new Map();
  /** @type {{ from: Place, point: number | null, target: Target | null, begin(): Drag, drag?: Drag } | null} */
  #press = null;
  #isOverTarget = false;

  /**
   * @param {Plot} plot
   * @param {() => Tool} tool
   */
  constructor(plot, tool) {
    this.#plot = plot;
    this.#tool = tool;
    plot.over.push(this.#lasso.layer);
    const { canvas } = plot.surface;
    canvas.tabIndex = 0;
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#up(event);
    canvas.onpointercancel = (event) => this.#up(event);
    canvas.onpointerleave = () => this.#hover(null);
    canvas.ondblclick = () => Object.assign(plot.viewer, { view: wholeView() });
    canvas.onkeydown = (event) => this.#key(event);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("touchstart", (event) => this.#claim(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button) return;
    const plot = this.#plot;
    const from = plot.surface.locate(event);
    plot.surface.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, from);
    this.#press?.drag?.cancel?.();
    this.#press = null;
    if (this.#pointers.size > 1) return;

    const target = plot.targetAt(from, toleranceOf(event));
    const point = target ? null : plot.pick(from, toleranceOf(event));
    const held = this.#heldWith(point);
    const begin = () => {
      if (event.shiftKey || this.#tool() === "lasso") return this.#lasso.begin(plot, from);
      if (!held) return panOrRotate(plot, from, plot.dims === 3 && !event.altKey);
      plot.player.clock.pause();
      return movePoints(plot, from, held);
    };
    this.#press = { from, point, target, begin };
  }

  /**
   * The points that a drag from this one would move. In a large map every drag starts on some
   * point, so there the point must have been picked first.
   * @param {number | null} point
   */
  #heldWith(point) {
    const { player, count } = this.#plot;
    if (point === null || this.#tool() !== "move") return null;
    if (player.focus.selection?.includes(point)) return player.focus.selection;
    return count <= MAX_SHAPES || point === player.focus.point ? [point] : null;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const place = this.#plot.surface.locate(event);
    const press = this.#press;
    if (this.#pointers.has(event.pointerId) && this.#pointers.size === 2) {
      this.#pinch(event.pointerId, place);
    } else if (press) {
      if (!press.drag && distance(place, press.from) < toleranceOf(event)) return;
      this.#pointers.set(event.pointerId, place);
      this.#hover(null);
      press.drag ??= press.begin();
      press.drag.move(place);
    } else if (event.pointerType !== "touch") {
      const target = this.#plot.targetAt(place, TOLERANCE.mouse);
      this.#hover(target ? null : this.#plot.pick(place, TOLERANCE.mouse), event, target);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#pointers.delete(event.pointerId);
    this.#press = null;
    if (event.type === "pointercancel") press?.drag?.cancel?.();
    else if (press?.drag) press.drag.end?.();
    else if (press?.target) press.target.choose();
    else if (press) {
      const { focus } = this.#plot.player;
      if (press.point === null) focus.selection = null;
      Object.assign(focus, { point: press.point, newPoint: null });
    }
  }

  /**
   * @param {number} pointer
   * @param {Place} place
   */
  #pinch(pointer, place) {
    const before = [...this.#pointers.values()];
    this.#pointers.set(pointer, place);
    const after = [...this.#pointers.values()];
    const factor = distance(after[0], after[1]) / (distance(before[0], before[1]) || 1);
    zoom(this.#plot, factor, middle(before), middle(after));
  }

  /**
   * @param {number | null} point
   * @param {PointerEvent} [event]
   * @param {Target | null} [target]
   */
  #hover(point, event, target) {
    const { player, surface } = this.#plot;
    if (point === player.focus.hover && !target && !this.#isOverTarget) return;
    this.#isOverTarget = Boolean(target);
    player.focus.hover = point;
    surface.canvas.style.cursor = point === null ? "" : this.#heldWith(point) ? "grab" : "pointer";
    if (target && event) {
      surface.canvas.style.cursor = "pointer";
      showTooltip(event, target.card());
    } else if (point === null || !event || !player.shown) hideTooltip();
    else showTooltip(event, pointCard(player, player.shown.scene.data, point));
  }

  /**
   * On a page that scrolls, or in a frame on one that may, the wheel alone keeps scrolling it.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    const mayScroll = window !== top || document.documentElement.scrollHeight > innerHeight + 1;
    if (mayScroll && !event.ctrlKey) return;
    event.preventDefault();
    const notches = event.deltaMode ? event.deltaY / 3 : event.deltaY / 100;
    zoom(this.#plot, 1.25 ** -notches, this.#plot.surface.locate(event));
  }

  /**
   * A finger scrolls the page, unless the plot has a better use for it.
   * @param {TouchEvent} event
   */
  #claim(event) {
    const { dims, viewer } = this.#plot;
    const isHolding = this.#heldWith(this.#press?.point ?? null) !== null;
    const isNavigating = dims === 3 || viewer.view.zoom > 1 || event.touches.length > 1;
    if (event.cancelable && (isHolding || isNavigating || this.#tool() === "lasso")) {
      event.preventDefault();
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const plot = this.#plot;
    const { width, height } = plot.surface.size;
    const factor = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM }[event.key];
    /** @type {Record<string, Place>} */
    const nudges = { w: [0, 30], a: [30, 0], s: [0, -30], d: [-30, 0] };
    if (event.ctrlKey || event.metaKey) return;
    if (factor) zoom(plot, factor, [width / 2, height / 2]);
    else if (event.key === "0") plot.viewer.view = wholeView();
    else if (nudges[event.key]) panOrRotate(plot, [0, 0], plot.dims === 3).move(nudges[event.key]);
  }
}

/** @param {PointerEvent} event */
function toleranceOf(event) {
  return event.pointerType === "touch" ? TOLERANCE.touch : TOLERANCE.mouse;
}

/**
 * @param {Place} a
 * @param {Place} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {Place[]} pair
 * @returns {Place}
 */
function middle([a, b]) {
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}
