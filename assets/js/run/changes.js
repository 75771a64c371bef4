/** The changes in a link, as `app/runs/changes.py` writes them. */

import { linkValue, withValues } from "../lib/link.js";

/**
 * The link without the changes made at its last changed iteration, or null if it has none.
 * @param {string} link
 */
export function linkBeforeLastChange(link) {
  const changes = changesOf(link);
  const last = Math.max(...changes.map(({ iteration }) => iteration));
  const earlier = changes.filter(({ iteration }) => iteration < last).map(({ text }) => text);
  return changes.length ? withValues(link, { changes: earlier.join(",") || null }) : null;
}

/** @param {string} link */
export function changesOf(link) {
  const texts = linkValue(link, "changes")?.split(",").filter(Boolean) ?? [];
  return texts.map((text) => ({ text, iteration: Number.parseInt(text, 10) }));
}
