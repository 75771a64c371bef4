/**
 * The changes in a link, as `app/runs/changes.py` reads them, and how to take the last one back.
 *
 * An action that did more than add one change leaves a record in the link's `undo`. `3:1` says that
 * it took the link from one change to three, and `2:1:750` that it also lengthened a run of
 * `iterations=750`. An empty last part stands for a link that did not set its iterations.
 */

import { linkValue, withValues } from "../lib/link.js";

/**
 * A link's changes in order of iteration.
 * @param {string} link
 */
export function changesOf(link) {
  const changes = listIn(link, "changes").map((text) => ({
    text,
    iteration: Number.parseInt(text, 10),
  }));
  return changes.sort((a, b) => a.iteration - b.iteration);
}

/**
 * The link after one action. Later changes are dropped, since the run now takes another course.
 * @param {string} link
 * @param {number} iteration
 * @param {string[]} added as "perplexity:50"
 * @param {number | null} iterations the run's new length, if it needs more room
 */
export function linkWithChanges(link, iteration, added, iterations) {
  const kept = changesOf(link).filter((change) => change.iteration <= iteration).length;
  const earlier = withFirstChanges(link, kept);
  const changes = [...listIn(earlier, "changes"), ...added.map((text) => `${iteration}:${text}`)];
  const length = iterations === null ? [] : [linkValue(link, "iterations") ?? ""];
  const records = listIn(earlier, "undo");
  if (added.length > 1 || length.length) records.push([changes.length, kept, ...length].join(":"));
  return withValues(earlier, {
    changes: changes.join(","),
    undo: records.join(",") || null,
    ...(iterations !== null && { iterations }),
  });
}

/**
 * The link as it was before the last action, or null if it has no changes.
 * @param {string} link
 */
export function linkBeforeLastChange(link) {
  const count = changesOf(link).length;
  if (!count) return null;
  const record = listIn(link, "undo").find((text) => text.startsWith(`${count}:`));
  const [, before, iterations] = record?.split(":") ?? [];
  const earlier = withFirstChanges(link, Number(before) < count ? Number(before) : count - 1);
  return iterations === undefined
    ? earlier
    : withValues(earlier, { iterations: iterations || null });
}

/**
 * @param {string} link
 * @param {number} count
 */
function withFirstChanges(link, count) {
  const changes = changesOf(link).map(({ text }) => text);
  const records = listIn(link, "undo").filter((text) => Number.parseInt(text, 10) <= count);
  return withValues(link, {
    changes: changes.slice(0, count).join(",") || null,
    undo: records.join(",") || null,
  });
}

/**
 * @param {string} link
 * @param {string} name
 */
function listIn(link, name) {
  return linkValue(link, name)?.split(",").filter(Boolean) ?? [];
}
