/** Keyboard shortcuts, and the list of them that `?` shows. */

import { titledDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { hasOverlay, site } from "./site.js";
import { say } from "./translation.js";

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys as `KeyboardEvent.key`
 * @property {string} label
 * @property {(event: KeyboardEvent) => void} act
 * @property {boolean} [isUrgent] it keeps its keys from shortcuts that are added later
 */

/** @type {Set<Shortcut>} */
const shortcuts = new Set();
/** @type {ReturnType<typeof titledDialog> | undefined} */
let list;

const NUMBER_BOX = "input:is([type=number], [inputmode=decimal], [role=spinbutton])";
const CLICKED = "button, summary, select, [type=range], [type=checkbox], [type=radio]";
const CONTROL = `${CLICKED}, input`;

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
 * Controls that have the focus only because they were clicked, or whose number has been entered.
 * The user is done with them, so they give up keys that they would need if reached by Tab.
 * @type {WeakSet<EventTarget>}
 */
let finished = new WeakSet();
const isFinished = (/** @type {EventTarget | null} */ target) => !!target && finished.has(target);

/**
 * Whether the element in focus needs this key itself. A clicker's keys always reach the page.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key }) {
  if (document.querySelector("dialog[open]")) return true;
  if (key === "Escape") return hasOverlay();
  if (!(target instanceof HTMLElement) || key.startsWith("Page")) return false;
  const moves = /^(Arrow|Home|End)/.test(key);
  if (isFinished(target)) {
    if (target.matches(NUMBER_BOX) && /^[\d.,-]$/.test(key)) return true;
    return moves && !site.present && target.matches("input:not([type=checkbox]), select");
  }
  if (target.matches("[type=range]")) return moves;
  if (target.matches("[type=radio]")) return moves || key === " ";
  if (target.matches("button, summary, [type=checkbox]")) return key === " ";
  return target.matches("input, select, textarea");
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was a shortcut
 */
function act(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return false;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const takers = [...shortcuts].filter(({ keys }) => keys.includes(key));
  const shortcut = takers.find(({ isUrgent }) => isUrgent) ?? takers.at(-1);
  if (!shortcut || isTaken(event)) return false;
  event.preventDefault();
  shortcut.act(event);
  return true;
}

const FIRST = { capture: true };

addEventListener(
  "pointerdown",
  ({ target }) => {
    if (!(target instanceof Element)) return;
    const control = target.closest("label")?.control ?? target.closest(CONTROL);
    if (control?.matches(CLICKED)) finished.add(control);
    else if (control) finished.delete(control);
  },
  FIRST,
);
addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches(NUMBER_BOX)) finished.delete(target);
});
addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    if (key === "Tab") finished = new WeakSet();
    if (key === "Enter" && target instanceof Element && target.matches(NUMBER_BOX)) {
      finished.add(target);
    }
    // While presenting, the page's keys come before the listeners of whatever was last clicked.
    if (site.present && key !== "Escape" && isFinished(target) && act(event)) {
      event.stopPropagation();
    }
  },
  FIRST,
);
addEventListener("keydown", act);
