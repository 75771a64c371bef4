/** What an exported figure says of its run. */

/** @import { Player, Shown } from "../../run/player.js" */
/** @import { ControlSpec, Form } from "../../run/form.js" */
/** @import { Subject } from "./figure.js" */

import { format, say } from "../../lib/translation.js";
import { changesOf } from "../../run/changes.js";
import { plotOf } from "../../views/map/map.js";
import { formatCost } from "../../views/status.js";

const MAX_NAME_LENGTH = 60;

/**
 * The figure of one player's map, or null until that has appeared.
 * @param {Player} player
 * @returns {Subject | null}
 */
export function subjectOf(player) {
  const [{ shown, state }, plot] = [player, plotOf(player)];
  if (state.pending || !shown || !plot) return null;
  const { method, data } = shown.scene;
  const facts = { method: method.title, data: data.title, points: data.points };
  return {
    maps: [{ plot, title: "" }],
    headline: say("{method} of {data}, {points} points", facts),
    progress: progressText(shown),
    settings: [
      ...(state.form ? settingsInWords(state.form, state.link) : []),
      ...searchInWords([player]),
    ],
  };
}

/** @param {Shown} shown */
export function progressText({ scene, frame }) {
  const cost = `${scene.method.cost} ${formatCost(frame.cost)}`;
  return scene.iterations ? `${iterationText(frame.iteration, scene.iterations)} · ${cost}` : cost;
}

/**
 * @param {number} iteration
 * @param {number} total
 */
export function iterationText(iteration, total) {
  return say("iteration {iteration} of {total}", { iteration, total });
}

/**
 * The data's title for a file's name: short, and without an extension of its own.
 * @param {string} title
 */
export function shortTitle(title) {
  return title.replace(/(\.\w{2,7})+$/, "").slice(0, MAX_NAME_LENGTH);
}

/**
 * Every setting in view on the page, those folded away if they were changed or they alter the data,
 * and what a link did in mid-run.
 * @param {Pick<Form, "controls" | "subset">} form
 */
export function settingsInWords({ controls, subset }, link = "") {
  const listed = controls.filter(
    (control) =>
      !["method", "points"].includes(control.name) &&
      (!control.folded || control.touched || altersData(control)),
  );
  const changes = changesOf(link).map(({ text, iteration }) => {
    const [, name, value] = text.split(":");
    const control = controls.find((known) => known.name === name);
    const change = control
      ? formatSetting(control, value === "auto" ? null : Number(value))
      : say("points dragged");
    return say("At iteration {iteration}, {change}", { iteration, change });
  });
  const { points, total } = subset ?? {};
  const part = points && total ? [say("Only {points} of {total} points", { points, total })] : [];
  return [...part, ...listed.map((control) => formatSetting(control, control.value)), ...changes];
}

/**
 * The search may be approximate unasked. Of several maps, the worst is told.
 * @param {Player[]} players
 */
export function searchInWords(players) {
  const percents = players.flatMap(({ shown }) => shown?.scene.percentFound ?? []);
  if (!percents.length) return [];
  return [say("Approximate neighbours: {percent}% found", { percent: Math.min(...percents) })];
}

/**
 * A table may be scaled or reduced unasked, and a paper's reader must know.
 * @param {ControlSpec} control
 */
function altersData({ name, value }) {
  return (name === "scaling" && value !== "none") || (name === "reduce" && value === true);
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
