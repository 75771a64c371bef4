/** The states that a clicker takes a figure through. */

import { h } from "../../lib/dom.js";
import { linkValue, withValues } from "../../lib/link.js";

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

/** @type {WeakMap<Element, string>} links for figures that have yet to be made */
const awaited = new WeakMap();

/** The names under which a lesson's link holds the state of the figure at its anchor. */
export const FIGURE_NAMES = ["figure", "step"];

/** @param {Element} screen */
export function stepsIn(screen) {
  return byScreen.get(screen);
}

/**
 * Set a screen's figure as a link has it, now or as soon as it is made.
 * @param {Element} screen
 * @param {string} link as from `Steps.link`
 */
export function openFigure(screen, link) {
  const steps = stepsIn(screen);
  if (steps) steps.open(link);
  else awaited.set(screen, link);
}

/**
 * @param {string} link
 * @returns {Values} none, if they are damaged
 */
function valuesIn(link) {
  try {
    return { ...JSON.parse(linkValue(link, "figure") ?? "{}") };
  } catch (error) {
    if (error instanceof SyntaxError) return {};
    throw error;
  }
}

export class Steps {
  #steps;
  #controls;
  #dots;
  #taken = 0;
  /** The steps that a link had taken, which cannot be undone. */
  #given = 0;
  #firstValues;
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
    this.#firstValues = structuredClone(controls.values());
    const screen = element.closest(".screen") ?? element;
    byScreen.set(screen, this);
    const link = awaited.get(screen);
    if (link) this.open(link);
  }

  /** The figure's state as a query string, with only what differs from its start. */
  get link() {
    const changed = Object.entries(this.values).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(this.#firstValues[name]),
    );
    const figure = changed.length ? JSON.stringify(Object.fromEntries(changed)) : null;
    return withValues("", { figure, step: this.#taken || null });
  }

  /** @param {string} link what it leaves out returns to its starting value */
  open(link) {
    const step = Number.parseInt(linkValue(link, "step") ?? "", 10) || 0;
    this.#given = Math.max(0, Math.min(step, this.#steps.length));
    this.#reach(this.#given);
    this.#queue = this.#queue.then(() => {
      this.values = { ...structuredClone(this.#firstValues), ...valuesIn(link) };
    });
  }

  /**
   * @param {1 | -1} direction
   * @returns {boolean} whether the figure had a use for the press
   */
  take(direction) {
    if (direction > 0 && this.#controls.finish?.()) return true;
    const index = direction > 0 ? this.#taken : this.#taken - 1;
    if (!(index in this.#steps) || index < this.#given) return false;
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
    if (this.#taken > this.#given) this.#reach(this.#given + 1);
    this.take(-1);
  }

  /** Start the steps again, from the figure as it is. */
  forget() {
    this.#given = 0;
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
