/** The form that makes a map for each of several values of any one setting. */

/** @import { Comparison } from "./comparison.js" */
/** @import { Options, Sweep } from "./types.js" */

import { fill, h } from "../../lib/dom.js";
import { closePopup } from "../../lib/popup.js";
import { say } from "../../lib/translation.js";
import { NumberBox } from "../../views/controls/number-box.js";

/**
 * @param {Comparison} comparison
 * @param {Options} options
 */
export function sweepForm(comparison, { keys, minCells }) {
  const sweeps = comparison.state.grid?.sweeps ?? [];
  if (!sweeps.length) return null;
  const setting = h(
    "select",
    { class: "form-select", name: "setting" },
    ...sweeps.map(({ name, label }) => h("option", { value: name }, label)),
  );
  const sweep = () => sweeps[setting.selectedIndex];
  const fields = h("div", { class: "sweep-values" });
  const remark = h("p", { class: "remark error", role: "status" });
  /** @type {Field[]} */
  let entered = [];
  const suggest = () => {
    entered = keys.map((_, index) => valueField(sweep(), index));
    fill(fields, ...entered.map(({ element }) => element));
  };
  setting.onchange = suggest;
  setting.selectedIndex = Math.max(
    0,
    sweeps.findIndex(({ name }) => name === "learning_rate"),
  );
  suggest();

  const form = h(
    "form",
    { class: "sweep" },
    h("label", {}, say("One map for each value of"), setting),
    fields,
    remark,
    h("button", { class: "btn btn-primary" }, say("Compare")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const { name, needs } = sweep();
    const values = entered.map(({ read }) => read()).filter(Boolean);
    if (values.length < minCells) return fill(remark, say("Give at least two values."));
    comparison.show(values.map((value) => [`${name}:${value}`, needs].filter(Boolean).join(",")));
    closePopup();
  };
  return form;
}

/** @typedef {{ element: HTMLElement, read: () => string }} Field `read` gives a link's value */

/**
 * @param {Sweep} sweep
 * @param {number} index
 * @returns {Field}
 */
function valueField({ choices, values }, index) {
  const common = { name: "value", ariaLabel: say("Map {number}", { number: index + 1 }) };
  if (!choices) {
    const box = new NumberBox();
    box.show(values[index] ?? null);
    return { element: Object.assign(box.element, common), read: () => box.text };
  }
  const list = h(
    "select",
    { class: "form-select" },
    h("option", { value: "" }, "–"),
    ...choices.map(({ value, label }) => h("option", { value }, label)),
  );
  Object.assign(list, common, { value: values[index] ?? "" });
  return { element: list, read: () => list.value };
}
