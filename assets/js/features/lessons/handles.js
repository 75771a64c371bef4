/** Points on a chart that the reader moves by mouse, finger or arrow keys. */

/** @import { Chart } from "./chart.js" */

import { axesOf } from "../../lib/charts.js";
import { claimTouches, h } from "../../lib/dom.js";
import { site } from "../../lib/site.js";
import { say } from "../../lib/translation.js";

/**
 * `Handles` in `app/features/lessons/kit/sketches.py`.
 * @typedef {object} HandlesSpec
 * @property {string} name
 * @property {string} label
 * @property {string[]} names
 * @property {string[]} colours
 * @property {[number, number]} x
 * @property {[number, number]} y
 * @property {number} chart
 * @property {number[][]} value
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PRESSES_ACROSS = 100;
const SHIFT_STEPS = 5;

/** @type {WeakMap<Element, (event: PointerEvent) => void>} how each handle starts a drag */
const pickUps = new WeakMap();

export class Handles {
  #spec;
  #chart;
  #changed;
  #buttons;

  /**
   * @param {HandlesSpec} spec
   * @param {Chart} chart
   * @param {() => void} changed
   */
  constructor(spec, chart, changed) {
    this.#spec = spec;
    this.#chart = chart;
    this.#changed = changed;
    this.name = spec.name;
    this.value = spec.value;
    this.#buttons = spec.names.map((name, index) => this.#button(name, index));
    chart.box.append(...this.#buttons);
  }

  /** @param {import("./figure-controls.js").InputValue} places null for where they began */
  set(places) {
    const first = this.#spec.value;
    // A link may be older than the figure.
    const fits =
      Array.isArray(places) &&
      first.every((_, i) => [0, 1].every((k) => Number.isFinite(places[i]?.[k])));
    this.value = fits ? places.slice(0, first.length) : first;
    this.place();
  }

  /** Put each button over its point. */
  place() {
    const axes = axesOf(this.#chart.plot);
    if (!axes) return;
    for (const [index, button] of this.#buttons.entries()) {
      const [left, top] = axes.map((axis, k) => axis.toPixel(this.value[index][k]));
      Object.assign(button.style, { left: `${left}px`, top: `${top}px` });
      button.hidden = false;
    }
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  #button(name, index) {
    const { label, colours, x } = this.#spec;
    const about = say("{label} {name}: drag it, or use the arrow keys", { label, name });
    const button = h("button", { type: "button", class: "handle", hidden: "", title: about }, name);
    button.ariaLabel = about;
    button.style.setProperty("--colour", colours[index % colours.length]);
    /** From the pointer to the point, so that the point does not jump when it is picked up. */
    let grip = [0, 0];
    claimTouches(button);
    button.onpointerdown = (event) => pickUps.get(nearestHandle(button, event))?.(event);
    button.onmousedown = (event) => event.preventDefault(); // the focus goes to the nearest too
    pickUps.set(button, (event) => {
      button.setPointerCapture(event.pointerId);
      if (!site.present) button.focus({ preventScroll: true });
      grip = this.#under(event).map((at, k) => this.value[index][k] - at);
    });
    button.onpointermove = (event) => {
      if (!button.hasPointerCapture(event.pointerId)) return;
      this.#move(index, this.#under(event), grip);
    };
    button.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const step = ((x[1] - x[0]) / PRESSES_ACROSS) * (event.shiftKey ? SHIFT_STEPS : 1);
      const offset = ARROWS[event.key].map((way) => way * step);
      this.#move(index, this.value[index], offset);
    };
    return button;
  }

  /**
   * @param {PointerEvent} event
   * @returns {number[]} the pointer's place in the data's units
   */
  #under({ clientX, clientY }) {
    const { left, top } = this.#chart.plot.getBoundingClientRect();
    const pixels = [clientX - left, clientY - top];
    return (axesOf(this.#chart.plot) ?? []).map((axis, k) => axis.toValue(pixels[k]));
  }

  /**
   * @param {number} index
   * @param {number[]} from
   * @param {number[]} offset
   */
  #move(index, from, offset) {
    const bounds = [this.#spec.x, this.#spec.y];
    const to = bounds.map(([low, high], k) => Math.min(high, Math.max(low, from[k] + offset[k])));
    this.set(this.value.map((place, i) => (i === index ? to : place)));
    this.#changed();
  }
}

/**
 * The handle that a press was meant for. Their targets are as large as a fingertip, and overlap.
 * @param {Element} pressed
 * @param {PointerEvent} event
 */
function nearestHandle(pressed, { clientX, clientY }) {
  const distance = (/** @type {Element} */ handle) => {
    const { x, y, width, height } = handle.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const handles = [...(pressed.parentElement?.querySelectorAll(".handle") ?? [])];
  return handles.reduce((best, next) => (distance(next) < distance(best) ? next : best), pressed);
}
