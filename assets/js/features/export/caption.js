/** The caption of an exported figure. */

/** @import { Player, Shown } from "../../run/player.js" */
/** @import { ControlSpec } from "../../run/form.js" */

import { format, say } from "../../lib/translation.js";
import { changesOf } from "../../run/changes.js";
import { formatCost } from "../../views/status.js";

/**
 * @param {Shown} shown
 */
export function headline({ scene: { method, data } }) {
  const facts = { method: method.title, data: data.title, points: data.points };
  return say("{method} of {data}, {points} points", facts);
}

/** @param {Shown} shown */
export function progressText({ scene, frame }) {
  const counts = { iteration: frame.iteration, total: scene.iterations };
  const cost = `${scene.method.cost} ${formatCost(frame.cost)}`;
  return scene.iterations ? `${say("iteration {iteration} of {total}", counts)} · ${cost}` : cost;
}

/**
 * Every setting in view on the page, those folded away if they were changed, and what was done in
 * mid-run.
 * @param {Player} player
 */
export function settingsInWords({ state }) {
  const controls = state.form?.controls ?? [];
  const listed = controls.filter(
    ({ name, folded, touched }) => !["method", "points"].includes(name) && (!folded || touched),
  );
  const changes = changesOf(state.link).map(({ text, iteration }) => {
    const [, name, value] = text.split(":");
    const control = controls.find((known) => known.name === name);
    const change = control
      ? formatSetting(control, value === "auto" ? null : Number(value))
      : say("points dragged");
    return say("At iteration {iteration}, {change}", { iteration, change });
  });
  return [...listed.map((control) => formatSetting(control, control.value)), ...changes];
}

/**
 * @param {ControlSpec} control
 * @param {ControlSpec["value"]} value
 */
function formatSetting({ label, choices }, value) {
  const choice = choices?.find((known) => known.value === value);
  if (choice) return `${label}: ${choice.label}`;
  if (typeof value === "boolean") return `${label}: ${value ? say("on") : say("off")}`;
  if (typeof value !== "number") return `${label}: ${say("Automatic")}`;
  return `${label}: ${format(value, { maximumSignificantDigits: Number.isInteger(value) ? 12 : 4, useGrouping: false })}`;
}
