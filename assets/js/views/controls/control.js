/** One control: a slider with its number box, a list of choices, or a switch. */

/** @import { ControlSpec } from "../../run/form.js" */

import { fill, h, icon, iconButton, textButton, uniqueId } from "../../lib/dom.js";
import { rounded, say } from "../../lib/translation.js";
import { lessonLink } from "../lesson-link.js";
import { kernelSketch } from "./kernel-sketch.js";
import { NumberBox } from "./number-box.js";

/**
 * @typedef {string | number | boolean | null} Value null asks for the default
 *
 * @typedef {object} Listeners
 * @property {(value: Value) => void} commit on release, or when typing ends
 * @property {(value: Value) => void} [preview] while a slider is being dragged
 * @property {(values: import("../../lib/link.js").LinkValues) => void} [accept] takes up an offer
 *
 * @typedef {{ inputs: HTMLElement[], show(spec: ControlSpec): void }} Field
 */

const AUTOMATIC = "auto";

export class Control {
  #aside = h("span", { class: "aside" });
  #remark = h("div", { class: "remark", role: "status", id: uniqueId() });
  #reset;
  #field;
  #accept;

  /**
   * @param {ControlSpec} spec
   * @param {Listeners} listeners
   * @param {...import("../../lib/dom.js").Child} buttons to go beside its reset
   */
  constructor(spec, { commit, preview, accept }, ...buttons) {
    const { name, kind, label, help, stops, lesson } = spec;
    const sketch = (/** @type {Value} */ dof) =>
      name === "dof" && fill(this.#aside, kernelSketch(Number(dof)));
    /** @type {Listeners} */
    const listeners = {
      commit,
      preview(value) {
        sketch(value);
        preview?.(value);
      },
    };
    this.#accept = accept;
    this.#field = { number: numberField, choice: choiceField, switch: switchField }[kind](
      spec,
      listeners,
    );
    this.#reset = iconButton("reset", say("Reset {label}", { label }), () => commit(null));
    const [main] = this.#field.inputs;
    main.id = uniqueId();
    for (const input of this.#field.inputs) {
      input.setAttribute("aria-description", help);
      input.setAttribute("aria-errormessage", this.#remark.id);
    }
    const about = say("The lesson on {label}", { label });
    const labelled = { class: "tool", title: about, "aria-label": about };
    const link = lesson && lessonLink(lesson, labelled, icon("help"));
    this.element = h(
      "div",
      {
        class: `control ${stops ? "slider" : kind}`,
        "data-setting": name,
        "data-help": `${label}: ${help}`,
      },
      h("label", { for: main.id }, label),
      this.#aside,
      h("span", { class: "extras" }, link, ...buttons, this.#reset),
      ...this.#field.inputs,
      this.#remark,
    );
    this.show(spec);
  }

  /** @param {ControlSpec} spec */
  show(spec) {
    const { name, value, aside, error, note, idle, offer, touched } = spec;
    this.#field.show(spec);
    this.#field.inputs[0].ariaInvalid = String(Boolean(error));
    this.#reset.disabled = !touched;
    this.#remark.classList.toggle("error", Boolean(error));
    this.element.classList.toggle("idle", Boolean(idle && !error && !note));
    const automatic = spec.automatic && value === null && say("auto");
    fill(this.#aside, name === "dof" ? kernelSketch(Number(value)) : automatic || aside);
    const style = error ? "btn-primary" : "btn-inline";
    const accept = offer && textButton(offer.label, () => this.#accept?.(offer.values), style);
    fill(this.#remark, error ?? note ?? idle, accept);
  }

  /** @param {number | null} value what "automatic" comes to, shown while the box is empty */
  showAutomatic(value) {
    const [box] = this.#field.inputs;
    box.setAttribute(
      "placeholder",
      value === null ? say("auto") : rounded(value, Math.max(3, String(Math.round(value)).length)),
    );
  }
}

/**
 * @param {ControlSpec} first
 * @param {Listeners} listeners
 * @returns {Field}
 */
function numberField(first, { commit, preview }) {
  const number = new NumberBox();
  const box = number.element;
  const slider = h("input", { type: "range", min: 0, "aria-label": first.label });
  /** @type {(number | null)[]} */
  let stops = [];
  let isEditing = false;
  const slid = () => stops[slider.valueAsNumber];
  const paint = () => {
    slider.style.setProperty("--filled", String(slider.valueAsNumber / (stops.length - 1)));
    slider.ariaValueText = String(slid() ?? box.placeholder);
  };
  if (first.automatic) box.placeholder = say("auto");

  box.oninput = () => {
    isEditing = true;
  };
  box.onchange = () => {
    isEditing = false;
    commit(number.text || (first.automatic ? AUTOMATIC : null));
  };
  slider.oninput = () => {
    isEditing = true;
    number.show(slid());
    paint();
    preview?.(slid());
  };
  slider.onchange = () => {
    isEditing = false;
    commit(slid() ?? AUTOMATIC);
  };
  // A slider dragged back to where it began sends no change.
  const rest = () => {
    isEditing = false;
  };
  Object.assign(slider, { onpointerup: rest, onblur: rest });
  box.onblur = rest;

  return {
    inputs: first.stops ? [box, slider] : [box],
    show({ value: given, stops: round, automatic, low, high, step, typed, touched }) {
      if (isEditing) return;
      const value = given === null ? null : Number(given);
      number.limit({ low, high, step });
      // A default such as 89 / 3 would not fit its box.
      const digits = touched || Number.isInteger(value) ? 10 : 4;
      number.show(typed ?? (value === null ? null : value.toPrecision(digits)));
      if (!round) return;
      const numbers = [...new Set(value === null ? round : [...round, value])].sort(
        (a, b) => a - b,
      );
      stops = automatic ? [null, ...numbers] : numbers;
      slider.max = String(stops.length - 1);
      slider.valueAsNumber = stops.indexOf(value);
      paint();
    },
  };
}

/**
 * @param {ControlSpec} _first
 * @param {Listeners} listeners
 * @returns {Field}
 */
function choiceField(_first, { commit }) {
  const list = h("select", { class: "form-select", onchange: () => commit(list.value) });
  let listed = "";
  return {
    inputs: [list],
    show({ choices = [], value }) {
      if (listed !== JSON.stringify(choices)) {
        fill(list, ...choices.map((choice) => h("option", { value: choice.value }, choice.label)));
      }
      listed = JSON.stringify(choices);
      list.value = String(value);
    },
  };
}

/**
 * @param {ControlSpec} _first
 * @param {Listeners} listeners
 * @returns {Field}
 */
function switchField(_first, { commit }) {
  const box = h("input", { type: "checkbox", role: "switch", onchange: () => commit(box.checked) });
  return { inputs: [box], show: ({ value }) => Object.assign(box, { checked: value }) };
}
