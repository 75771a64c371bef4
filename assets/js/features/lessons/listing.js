/** The lines of an algorithm, of which the reader lights one at a time. */

/** @import { ControlSpec } from "../../run/form.js" */

import { h, uniqueId } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";

/**
 * What `Listing` in `app/features/lessons/kit/listing.py` adds to a choice.
 * @typedef {ControlSpec & { formulas: Record<string, string[]>, loop: string }} ListingSpec
 */

export class Listing {
  #first;
  /** @type {HTMLInputElement[]} */
  #radios = [];

  /**
   * @param {ListingSpec} spec
   * @param {() => void} changed
   */
  constructor({ name, label, value, choices = [], formulas, loop }, changed) {
    const group = uniqueId();
    const lines = choices.map((choice) => {
      const [result, rest, role] = formulas[choice.value];
      const radio = h("input", { type: "radio", name: group, value: choice.value });
      radio.onchange = changed;
      this.#radios.push(radio);
      const lit = h("b", { class: `role-${role}` }, ...withSubscripts(result));
      const formula = h("span", { class: "formula" }, lit, " ", ...withSubscripts(rest));
      return h("label", {}, radio, h("span", { class: "line-name" }, choice.label), formula);
    });
    const repeated = lines.splice(choices.findIndex((choice) => choice.value === loop));
    this.name = name;
    this.#first = value;
    this.element = h(
      "div",
      { class: "listing", role: "radiogroup", "aria-label": label },
      ...lines,
      h("div", { class: "loop" }, h("em", {}, say("repeat")), ...repeated),
    );
    this.set(null);
  }

  get value() {
    return this.#radios.find((radio) => radio.checked)?.value ?? null;
  }

  /** @param {import("./figure-controls.js").InputValue} value null for the line that it began on */
  set(value) {
    for (const radio of this.#radios) radio.checked = radio.value === (value ?? this.#first);
  }
}

/** @param {string} formula */
function withSubscripts(formula) {
  return formula.split(/_([a-z|]+)/).map((part, place) => (place % 2 ? h("sub", {}, part) : part));
}
