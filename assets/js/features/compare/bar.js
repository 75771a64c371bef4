/** Above the maps: the data, what to compare by, and the reasons why a map cannot run. */

/** @import { Cells } from "./cells.js" */
/** @import { Comparison } from "./comparison.js" */
/** @import { Options } from "./types.js" */

import { fill, h, icon, menu, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { subsetLine } from "../../views/controls/subset.js";
import { datasetButton } from "../gallery/gallery.js";
import { settingsSheet } from "./sheet.js";
import { sweepForm } from "./sweep.js";

/**
 * @param {Cells} cells
 * @param {Options} options
 * @param {AbortSignal} signal
 */
export function bar(cells, options, signal) {
  const { comparison } = cells;
  const { state } = comparison;
  const [dataset, subset] = [h("div", { class: "dataset" }), h("div", { class: "subset-place" })];
  watch(
    signal,
    () => [state.form?.dataset.name, state.form?.dataset.title],
    () => fill(dataset, state.form && datasetButton(state.form.dataset)),
  );
  watch(
    signal,
    () => [state.form],
    () =>
      fill(
        subset,
        subsetLine(state.form?.subset, (values) => comparison.set(values)),
      ),
  );

  const settings = action("edit", say("Settings"), say("Change what all the maps share."));
  const content = () => ({ title: say("For all the maps"), form: state.form });
  settingsSheet(settings, content, (values) => comparison.set(values), signal);
  const add = action("add", say("Add a map"), say("A comparison takes up to six maps."));
  add.onclick = () => cells.add();
  const scores = action(
    "scores",
    say("Scores"),
    say("Every score in one table, with what it can and cannot say, and the charts."),
  );
  scores.onclick = () => comparison.toggleScores();
  watch(
    signal,
    () => [cells.canAdd, comparison.showsScores],
    () => {
      add.disabled = !cells.canAdd;
      scores.ariaPressed = String(comparison.showsScores);
    },
  );
  const actions = h("div", { class: "compare-actions" }, settings, add, scores);
  const parts = [dataset, subset, presets(comparison, options, signal), actions];
  return h("div", { class: "compare-bar" }, ...parts);
}

/**
 * @param {Comparison} comparison
 * @param {AbortSignal} signal
 */
export function problems(comparison, signal) {
  const { state } = comparison;
  const element = h("div", { class: "compare-problems", role: "status" });
  watch(
    signal,
    () => [state.grid, state.server === "unreachable"],
    () => {
      const found = (state.grid?.problems ?? []).map(({ message, label, link }) =>
        h(
          "p",
          {},
          message,
          textButton(label, () => comparison.go(link), "btn-primary"),
        ),
      );
      const isUnreachable = state.server === "unreachable";
      const offline =
        isUnreachable && h("p", {}, say("The server is not answering. Trying again…"));
      fill(element, offline, ...found);
    },
  );
  return element;
}

/**
 * @param {Comparison} comparison
 * @param {Options} options
 * @param {AbortSignal} signal
 */
function presets(comparison, options, signal) {
  const buttons = options.presets.map(({ name, title, hint }) => {
    const onclick = () => comparison.choose(name);
    return h("button", { type: "button", value: name, "data-help": hint, onclick }, title);
  });
  const help = say("Sweep any setting, over values of your own.");
  const other = h("button", { type: "button", value: "", "data-help": help }, say("Other…"));
  watch(
    signal,
    () => [comparison.state.grid?.preset],
    () => {
      for (const button of buttons) {
        button.ariaPressed = String(button.value === comparison.state.grid?.preset);
      }
    },
  );
  const label = say("Compare by");
  return h(
    "div",
    { class: "presets", role: "group", "aria-label": label },
    h("span", { "aria-hidden": "true" }, label),
    h("div", { class: "segments" }, ...buttons, other),
    menu(other, () => [sweepForm(comparison, options)]),
  );
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {string} help
 */
function action(picture, label, help) {
  const attributes = { type: "button", class: "btn btn-quiet", "aria-label": label, title: label };
  const text = h("span", { class: "button-label" }, label);
  return h("button", { ...attributes, "data-help": help }, icon(picture), text);
}
