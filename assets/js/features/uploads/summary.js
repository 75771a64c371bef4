/** What places an upload's points and what does not: as a line under the map, and as lists. */

/** @import { Player } from "../../run/player.js" */
/** @import { ColumnNames, Names } from "./server.js" */

import { fill, h } from "../../lib/dom.js";
import { watchScoped } from "../../lib/live.js";
import { say, sayPlural } from "../../lib/translation.js";
import { columnsOf, differencesOf, uploadIn } from "./server.js";

const NAMES_IN_LINE = 4;

/**
 * The line under the map. It opens the preview, or for others the lists.
 * @param {HTMLElement} notes
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function columnsLine(notes, player, signal) {
  const line = h("button", { type: "button", name: "upload", class: "columns-line" });
  watchUpload(player, signal, async (name, life) => {
    line.remove();
    const columns = name && (await columnsOf(name, life).catch(() => null));
    if (!columns || life.aborted) return;
    fill(line, ...sentences(columns));
    line.value = name;
    notes.prepend(line);
  });
  return line;
}

/**
 * For a page that shows no notes: a warning that an old link's map has changed.
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function changedLinkWarning(player, signal) {
  const warning = h("p", { class: "remark changed-link", role: "status" });
  watchUpload(player, signal, async (name, life) => {
    warning.textContent = "";
    const differences = name ? await differencesOf(name) : [];
    if (!life.aborted) warning.textContent = differences.join(" ");
  });
  return warning;
}

/**
 * Act whenever a player's run is of another upload, or of none.
 * @param {Player} player
 * @param {AbortSignal} signal
 * @param {(dataset: ReturnType<typeof uploadIn>, life: AbortSignal) => Promise<void>} act
 */
function watchUpload(player, signal, act) {
  const dataset = () => uploadIn(player.state.run?.link);
  watchScoped(
    signal,
    () => [dataset()],
    (life) => act(dataset(), life),
  );
}

/** @param {ColumnNames} columns */
function sentences({ features, annotations, ignored }) {
  const few = (/** @type {Names} */ names) => ({ names: listed(names, NAMES_IN_LINE) });
  const parts = [
    features ? say("Placed by {names}.", few(features)) : say("Placed by a table of distances."),
    annotations.count && say("Not by {names}.", few(annotations)),
  ];
  const own = ignored?.count && say("Ignored, and seen only by you: {names}.", few(ignored));
  return [parts.filter(Boolean).join(" "), own ? h("span", { class: "owner-only" }, " ", own) : ""];
}

/**
 * All that a link shows, by role.
 * @param {ColumnNames} columns
 */
export function sharedColumns({ features, annotations }) {
  const entry = (/** @type {string} */ role, /** @type {string} */ names) => [
    h("dt", {}, role),
    h("dd", {}, names),
  ];
  return h(
    "dl",
    { class: "shared-columns" },
    ...entry(
      say("Features, which place the points"),
      features ? listed(features, 20) : say("A table of distances"),
    ),
    ...(annotations.count ? entry(say("Annotations, which do not"), listed(annotations)) : []),
  );
}

/**
 * @param {Names} names
 * @param {number} [most]
 */
function listed({ count, first }, most = first.length) {
  // "And 1 more" is as long as the name that it would stand for.
  const shown = first.slice(0, count === most + 1 ? count : most);
  const values = { names: shown.join(", "), count: count - shown.length };
  if (!values.count) return values.names;
  return sayPlural("{names} and {count} more", "{names} and {count} more", values);
}
