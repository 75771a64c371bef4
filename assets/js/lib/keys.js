/** Keyboard shortcuts, and the list of them that `?` shows. */

import { titledDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { say } from "./translation.js";

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys as `KeyboardEvent.key`
 * @property {string} label
 * @property {(event: KeyboardEvent) => void} act
 */

/** @type {Set<Shortcut>} */
const shortcuts = new Set();
/** @type {ReturnType<typeof titledDialog> | undefined} */
let list;

/** @type {Record<string, string>} */
const KEY_CAPS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  PageUp: "Page Up",
  PageDown: "Page Down",
  Escape: "Esc",
};

/**
 * A later shortcut takes a key from an earlier one.
 * @param {AbortSignal} signal
 * @param {...Shortcut} added
 */
export function addShortcuts(signal, ...added) {
  for (const shortcut of added) {
    shortcuts.add(shortcut);
    signal.addEventListener("abort", () => shortcuts.delete(shortcut));
  }
}

export function listShortcuts() {
  list ??= titledDialog(say("Keys"), "keys");
  const cap = (/** @type {string} */ key) => (key === " " ? say("Space") : (KEY_CAPS[key] ?? key));
  const rows = [...shortcuts].flatMap(({ keys, label }) => [
    h("dt", {}, ...keys.map((key) => h("kbd", {}, cap(key)))),
    h("dd", {}, label),
  ]);
  fill(list.body, h("dl", {}, ...rows));
  list.dialog.showModal();
}

/**
 * Whether the element in focus needs this key itself. A clicker's keys always reach the page.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (document.querySelector("dialog[open]")) return true;
  if (key === "Escape") return Boolean(document.querySelector(":popover-open"));
  if (!(target instanceof HTMLElement) || key.startsWith("Page")) return false;
  if (target.matches("[type=range]")) return /^(Arrow|Home|End)/.test(key);
  if (target.matches("button, summary, [type=checkbox], [type=radio]")) {
    return key === " " && target.matches(":focus-visible") && target !== lastClicked;
  }
  return target.matches("input, select, textarea");
}

/** @type {Element | null} A button that has the focus only because it was clicked. */
let lastClicked = null;
addEventListener("pointerdown", ({ target }) => {
  lastClicked = target instanceof Element ? target.closest("button") : null;
});
addEventListener("focusin", ({ target }) => {
  if (target !== lastClicked) lastClicked = null;
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shortcut = [...shortcuts].findLast(({ keys }) => keys.includes(key));
  if (!shortcut || isTaken(event)) return;
  event.preventDefault();
  shortcut.act(event);
});
