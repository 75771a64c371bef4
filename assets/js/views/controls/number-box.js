/** A box for a number. A native one follows the browser's notation, and reads "2,5" as 25. */

import { h } from "../../lib/dom.js";
import { formatTyped, readTyped } from "../../lib/notation.js";
import { say } from "../../lib/translation.js";

export class NumberBox {
  element = h("input", {
    type: "text",
    role: "spinbutton",
    class: "form-control",
    autocomplete: "off",
    spellcheck: "false",
  });
  #range = { low: Number.NEGATIVE_INFINITY, high: Number.POSITIVE_INFINITY, step: 1 };

  constructor() {
    this.element.addEventListener("input", () => this.#validate());
    this.element.addEventListener("keydown", (event) => this.#step(event));
  }

  /** The text as a link spells it. What is no number stays as typed, for a message to quote. */
  get text() {
    const number = readTyped(this.element.value);
    return Number.isFinite(number) ? String(number) : this.element.value.trim();
  }

  /** @param {number | string | null} value a number, a link's text, or null for an empty box */
  show(value) {
    const isNumber = value !== null && value !== "" && Number.isFinite(Number(value));
    this.element.value = isNumber ? formatTyped(Number(value)) : String(value ?? "");
    this.#validate();
  }

  /** @param {{ low?: number, high?: number, step?: number }} range */
  limit({ low = this.#range.low, high = this.#range.high, step = 1 }) {
    this.#range = { low, high, step };
    // A phone's decimal keypad has no minus.
    this.element.inputMode = low < 0 ? "text" : "decimal";
    this.element.setAttribute("aria-valuemin", String(low));
    this.element.setAttribute("aria-valuemax", String(high));
  }

  #validate() {
    const { element } = this;
    const { low, high } = this.#range;
    const number = readTyped(element.value);
    const fits = !element.value.trim() || (number >= low && number <= high);
    element.setCustomValidity(
      fits ? "" : say("Type a number from {low} to {high}.", { low, high }),
    );
    if (Number.isFinite(number)) element.setAttribute("aria-valuenow", String(number));
    else element.removeAttribute("aria-valuenow");
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const { low, high, step } = this.#range;
    const from = readTyped(this.element.value || this.element.placeholder) || 0;
    const to = Number((from + direction * step).toPrecision(12));
    this.show(Math.max(low, Math.min(to, high)));
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
