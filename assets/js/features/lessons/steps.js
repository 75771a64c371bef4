/** The states that a clicker takes a figure through. */

import { h } from "../../lib/dom.js";

/**
 * @typedef {Record<string, import("./figure-controls.js").InputValue>} Values
 * @typedef {Values | string} Step values to set, or the label of the action to press
 *
 * @typedef {object} Controls what the steps need of a figure
 * @property {() => Values} values
 * @property {(values: Values) => void} set
 * @property {() => Promise<Record<string, Values>>} [actions] by label
 * @property {() => boolean} [finish] skips to the end of whatever is playing, if anything is
 */

/** @type {WeakMap<Element, Steps>} */
const byScreen = new WeakMap();

/** @param {Element} screen */
export function stepsIn(screen) {
  return byScreen.get(screen);
}

export class Steps {
  #steps;
  #controls;
  #dots;
  #taken = 0;
  /** @type {Values[]} the values before each step, since the lecturer may have moved a control */
  #before = [];
  /** An action may wait for the server, and quick presses must still apply in order. */
  #queue = Promise.resolve();

  /**
   * @param {HTMLElement} element the figure's body
   * @param {Step[]} steps
   * @param {Controls} controls
   */
  constructor(element, steps, controls) {
    this.#steps = steps;
    this.#controls = controls;
    this.#dots = Array.from({ length: steps.length + 1 }, () => h("span"));
    this.#reach(0);
    if (steps.length) element.append(h("div", { class: "step-dots" }, ...this.#dots));
    byScreen.set(element.closest(".screen") ?? element, this);
  }

  /**
   * @param {1 | -1} direction
   * @returns {boolean} whether the figure had a use for the press
   */
  take(direction) {
    if (direction > 0 && this.#controls.finish?.()) return true;
    const index = direction > 0 ? this.#taken : this.#taken - 1;
    if (!(index in this.#steps)) return false;
    this.#reach(this.#taken + direction);
    this.#queue = this.#queue.then(() =>
      direction > 0 ? this.#apply(index) : this.#controls.set(this.#before[index]),
    );
    return true;
  }

  /** The values of the figure's controls. */
  get values() {
    return this.#controls.values();
  }

  /** @param {Values} values */
  set values(values) {
    if (JSON.stringify(values) !== JSON.stringify(this.values)) this.#controls.set(values);
  }

  /** Put the figure back as it was before its first step. */
  rewind() {
    if (this.#taken > 0) this.#reach(1);
    this.take(-1);
  }

  /** Start the steps again, from the figure as it is. */
  forget() {
    this.#reach(0);
  }

  /** @param {number} index */
  async #apply(index) {
    const step = this.#steps[index];
    this.#before[index] = this.#controls.values();
    const values = typeof step === "string" ? (await this.#controls.actions?.())?.[step] : step;
    this.#controls.set(values ?? {});
  }

  /** @param {number} taken */
  #reach(taken) {
    this.#taken = taken;
    for (const [index, dot] of this.#dots.entries())
      dot.classList.toggle("reached", index <= taken);
  }
}
