/** A simple figure: the server draws it for its controls' values, as fast as they change. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { ControlSpec } from "../../run/form.js" */
/** @import { Figure } from "../../lib/charts.js" */
/** @import { InputValue, Readout } from "./figure-controls.js" */
/** @import { HandlesSpec } from "./handles.js" */
/** @import { ListingSpec } from "./listing.js" */
/** @import { Step } from "./steps.js" */

import { loadPlotly } from "../../lib/charts.js";
import { fill, h, textButton } from "../../lib/dom.js";
import { latestWins } from "../../lib/latest.js";
import { Chart } from "./chart.js";
import {
  foot,
  Knob,
  onApproach,
  playgroundButton,
  pointAtPlayground,
  publish,
  resetButton,
  showReadouts,
} from "./figure-controls.js";
import { Handles } from "./handles.js";
import { Listing } from "./listing.js";
import { textShown } from "./prose.js";
import { post } from "./server.js";
import { Steps } from "./steps.js";

/**
 * @typedef {object} Drawing
 * @property {[string, Figure][]} charts
 * @property {Readout[]} readouts
 * @property {string} remark
 * @property {[string, Record<string, InputValue>][]} actions
 * @property {string[][]} table
 * @property {string} link
 *
 * @typedef {object} SketchOptions
 * @property {string} path
 * @property {number[]} widths
 * @property {(ControlSpec | ListingSpec)[]} controls
 * @property {HandlesSpec[]} handles
 * @property {Step[]} steps
 */

/** @type {Widget<SketchOptions>} */
export function sketch(element, { path, widths, controls, handles, steps }, signal) {
  /** @type {Drawing | undefined} */
  let drawing;
  let answered = "";
  const update = latestWins(redraw);
  const charts = widths.map(() => new Chart());
  const knobs = controls.flatMap((spec) =>
    "formulas" in spec ? [] : new Knob(spec, update, true),
  );
  const lists = controls.flatMap((spec) => ("formulas" in spec ? new Listing(spec, update) : []));
  const held = handles.map((spec) => new Handles(spec, charts[spec.chart], update));
  const inputs = [...knobs, ...lists, ...held];
  const question = () => Object.fromEntries(inputs.map(({ name, value }) => [name, value]));

  const row = h("div", { class: "charts" }, ...[...lists, ...charts].map((part) => part.element));
  row.style.setProperty("--widths", widths.map((width) => `minmax(0, ${width}fr)`).join(" "));
  const table = h("div", { class: "figure-table" });
  const readouts = h("dl", { class: "readouts" });
  const remark = h("p", { class: "figure-remark", role: "status" });
  const actions = h("div", { class: "figure-actions" });
  const opener = playgroundButton();
  const clicker = new Steps(element, steps, { values: question, set, actions: currentActions });
  const reset = resetButton(() => {
    clicker.forget();
    set(Object.fromEntries(inputs.map(({ name }) => [name, null])));
  });
  element.append(
    row,
    table,
    h("div", { class: "figure-results" }, readouts, remark),
    h("div", { class: "figure-foot" }, ...foot(knobs, actions, reset, opener)),
  );

  /** @param {Record<string, InputValue>} values */
  function set(values) {
    for (const input of inputs) if (input.name in values) input.set(values[input.name]);
    update();
  }

  /** The buttons for the values as they now are, though the drawing may be behind. */
  async function currentActions() {
    const values = question();
    /** @type {Drawing | { error: string } | undefined} */
    const answer =
      JSON.stringify(values) === answered ? drawing : await post(`${path}/drawing`, { values });
    return Object.fromEntries(answer && "actions" in answer ? answer.actions : []);
  }

  async function redraw() {
    const values = question();
    publish(element, "drawing");
    if (JSON.stringify(values) !== answered) {
      /** @type {[Drawing | { error: string }, unknown]} */
      const [answer] = await Promise.all([post(`${path}/drawing`, { values }), loadPlotly()]);
      if ("error" in answer) {
        [remark.textContent, answered] = [answer.error, ""];
        return publish(element, "error");
      }
      [remark.textContent, answered, drawing] = [answer.remark, JSON.stringify(values), answer];
      showWords(drawing);
    }
    await Promise.all(drawing?.charts.map((chart, i) => charts[i].draw(...chart)) ?? []);
    for (const points of held) points.place();
    if (JSON.stringify(question()) === answered) publish(element, "ready");
  }

  /** @param {Drawing} shown */
  function showWords(shown) {
    showReadouts(readouts, shown.readouts);
    fill(table, shown.table.length > 0 && tableOf(shown.table));
    if (shown.table.length > 0) table.tabIndex = 0; // it scrolls sideways on a phone
    if (shown.link) pointAtPlayground(opener, shown.link);
    // A button that stays must be the same element, or it would lose the focus.
    const labels = shown.actions.map(([label]) => label);
    if (labels.join("") === actions.textContent) return;
    const act = (/** @type {number} */ index) => set(drawing?.actions[index][1] ?? {});
    fill(actions, ...labels.map((label, i) => textButton(label, () => act(i), "btn-action")));
  }

  const resizes = new ResizeObserver(update);
  signal.addEventListener("abort", () => resizes.disconnect());
  // On a slow network, Plotly would hold up the equations' font.
  textShown().then(() =>
    onApproach(element, "50% 0px", signal, (isNear) => {
      if (isNear) for (const { box } of charts) resizes.observe(box);
      else resizes.disconnect();
    }),
  );
}

/** @param {string[][]} rows */
function tableOf([headings, ...rows]) {
  const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
  return h("table", {}, line("th", headings), ...rows.map((cells) => line("td", cells)));
}
