/** One control: a slider with its number box, a list of choices, or a switch. */

/** @import { ControlSpec } from "../../run/form.js" */

import { fill, h, icon, iconButton, textButton, uniqueId } from "../../lib/dom.js";
import { withSiteValues } from "../../lib/link.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { kernelSketch } from "./kernel-sketch.js";

/**
 * @typedef {string | number | boolean | null} Value null asks for the default
 *
 * @typedef {object} Listeners
 * @property {(value: Value) => void} commit on release, or when typing ends
 * @property {(value: Value) => void} [preview] while a slider is being dragged
 *
 * @typedef {{ inputs: HTMLElement[], show(spec: ControlSpec): void }} Field
 */

const AUTOMATIC = "auto";

export class Control {
  #aside = h("span", { class: "aside" });
  #remark = h("div", { class: "remark", role: "status", id: uniqueId() });
  #reset;
  #field;
  #commit;

  /**
   * @param {ControlSpec} spec
   * @param {Listeners} listeners
   * @param {...import("../../lib/dom.js").Child} buttons to go beside its reset
   */
  constructor(spec, { commit, preview }, ...buttons) {
    const { name, kind, label, help, stops, lesson } = spec;
    const sketch = (/** @type {Value} */ dof) =>
      name === "dof" && fill(this.#aside, kernelSketch(Number(dof)));
    /** @type {Required<Listeners>} */
    const listeners = {
      commit,
      preview(value) {
        sketch(value);
        preview?.(value);
      },
    };
    this.#commit = commit;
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
    const link =
      lesson &&
      h(
        "a",
        { class: "tool", href: withSiteValues(siteUrl(lesson)), title: about, "aria-label": about },
        icon("help"),
      );
    if (link) link.onclick = () => link.setAttribute("href", withSiteValues(siteUrl(lesson)));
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
    const { name, value, aside, error, note, offer, touched } = spec;
    this.#field.show(spec);
    this.#field.inputs[0].ariaInvalid = String(Boolean(error));
    this.#reset.disabled = !touched;
    this.#remark.classList.toggle("error", Boolean(error));
    fill(this.#aside, name === "dof" ? kernelSketch(Number(value)) : aside);
    const accept = offer && textButton(offer.label, () => this.#commit(offer.value), "btn-primary");
    fill(this.#remark, error ?? note, accept);
  }
}

/**
 * @param {ControlSpec} first
 * @param {Required<Listeners>} listeners
 * @returns {Field}
 */
function numberField(first, { commit, preview }) {
  const box = h("input", { type: "number", class: "form-control" });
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
    if (box.validity.badInput) commit("?");
    else commit(box.value || (first.automatic ? AUTOMATIC : null));
  };
  slider.oninput = () => {
    isEditing = true;
    box.value = String(slid() ?? "");
    paint();
    preview(slid());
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
      Object.assign(box, { min: low, max: high, step });
      // A default such as 89 / 3 would not fit its box.
      const digits = touched || Number.isInteger(value) ? 10 : 4;
      box.value = typed ?? (value === null ? "" : String(Number(value.toPrecision(digits))));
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
