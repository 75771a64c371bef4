/** What both kinds of figure have: controls, readouts, a reset and a way to the playground. */

/** @import { ControlSpec } from "../../run/form.js" */
/** @import { Value } from "../../views/controls/control.js" */

import { fill, h, icon } from "../../lib/dom.js";
import { withSiteValues } from "../../lib/link.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { Control } from "../../views/controls/control.js";

/**
 * @typedef {{ label: string, value: string, role: string }} Readout
 * @typedef {Value | number[][]} InputValue a control's value, or the places of some handles
 */

/** A control that keeps its own value, within its bounds. */
export class Knob {
  #spec;
  #control;

  /**
   * @param {ControlSpec} spec
   * @param {() => void} changed
   * @param {boolean} followsDrag whether it changes during a drag, and not only on release
   */
  constructor(spec, changed, followsDrag) {
    const take = (/** @type {Value} */ value) => {
      this.set(value);
      changed();
    };
    this.#spec = spec;
    this.name = spec.name;
    this.value = spec.value;
    this.#control = new Control(spec, { commit: take, preview: followsDrag ? take : undefined });
    this.element = this.#control.element;
    this.element.title = spec.help;
  }

  /** @param {InputValue} value null, or anything that is not a number where one is due, resets it */
  set(value) {
    if (Array.isArray(value)) return;
    const { kind, automatic, value: first, low = 0, high = 0, stops, step } = this.#spec;
    if (kind !== "number" || value === null) this.value = value ?? first;
    else if (Number.isNaN(Number(value))) this.value = automatic ? null : first;
    else {
      const isWhole = Number.isInteger(step) && (stops ?? []).every(Number.isInteger);
      const within = Math.min(high, Math.max(low, Number(value)));
      this.value = isWhole ? Math.round(within) : within;
    }
    const touched = String(this.value) !== String(first);
    this.#control.show({ ...this.#spec, value: this.value, touched });
  }
}

/**
 * @param {Element} list
 * @param {Readout[]} readouts
 */
export function showReadouts(list, readouts) {
  const entry = (/** @type {Readout} */ { label, value, role }) =>
    h("div", {}, h("dt", {}, label), h("dd", { class: role && `role-${role}` }, value));
  fill(list, ...readouts.map(entry));
}

/**
 * @param {Knob[]} knobs
 * @param {...Element} buttons
 */
export function foot(knobs, ...buttons) {
  return [
    h("div", { class: "knobs" }, ...knobs.map((knob) => knob.element)),
    h("div", { class: "figure-buttons" }, ...buttons),
  ];
}

/** @param {() => void} onclick */
export function resetButton(onclick) {
  const title = say("Reset");
  const label = h("span", { class: "button-label" }, title);
  const attributes = { type: "button", class: "btn btn-quiet reset", title, onclick };
  return h("button", attributes, icon("reset"), label);
}

export function playgroundButton() {
  const title = say("Open in the playground");
  const label = h("span", { class: "button-label" }, title);
  return h("a", { class: "btn btn-quiet opener", title }, icon("open"), label);
}

/**
 * @param {Element | null} anchor
 * @param {string} link
 */
export function pointAtPlayground(anchor, link) {
  anchor?.setAttribute("href", withSiteValues(siteUrl(`/?${link}`)));
}

/**
 * @param {HTMLElement} body
 * @param {"drawing" | "ready" | "error"} state
 */
export function publish(body, state) {
  body.closest("figure")?.setAttribute("data-state", state);
}

/**
 * @param {Element} element
 * @param {string} rootMargin how far outside the window still counts
 * @param {AbortSignal} signal
 * @param {(isNear: boolean) => void} listener
 */
export function onApproach(element, rootMargin, signal, listener) {
  const observer = new IntersectionObserver(
    (entries) => listener(Boolean(entries.at(-1)?.isIntersecting)),
    { rootMargin },
  );
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
