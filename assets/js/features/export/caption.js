/** What an exported figure says of itself. */

/** @import { Player, Shown } from "../../run/player.js" */
/** @import { ControlSpec } from "../../views/controls/control.js" */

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
export function standing({ scene, frame }) {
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
  const told = controls.filter(
    ({ name, folded, touched }) => !["method", "points"].includes(name) && (!folded || touched),
  );
  const changes = changesOf(state.link).map(({ text, iteration }) => {
    const [, name, value] = text.split(":");
    const control = controls.find((known) => known.name === name);
    const change = control
      ? spelled(control, value === "auto" ? null : Number(value))
      : say("points dragged");
    return say("At iteration {iteration}, {change}", { iteration, change });
  });
  return [...told.map((control) => spelled(control, control.value)), ...changes];
}

/**
 * @param {ControlSpec} control
 * @param {ControlSpec["value"]} value
 */
function spelled({ label, choices }, value) {
  const choice = choices?.find((known) => known.value === value);
  if (choice) return `${label}: ${choice.label}`;
  if (typeof value === "boolean") return `${label}: ${value ? say("on") : say("off")}`;
  if (typeof value !== "number") return `${label}: ${say("Automatic")}`;
  return `${label}: ${format(value, { maximumSignificantDigits: Number.isInteger(value) ? 12 : 4, useGrouping: false })}`;
}
