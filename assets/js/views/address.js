/** Keeps the address bar and the page in step: a reload changes nothing, and Back undoes. */

/** @import { Page } from "../run/state.js" */

import { linkValue, SITE_NAMES, setPageLink, withValues } from "../lib/link.js";
import { onRefresh, watch } from "../lib/live.js";
import { applyState, readState, stateInputs } from "../run/state.js";

/** Browsers limit how often the address may change, and scrubbing changes it on every refresh. */
const SETTLE_MILLISECONDS = 120;
const ACTIONS = ["pointerup", "click", "change", "keydown", "keyup", "drop", "paste"];

/** @type {Page | null} */
let mounted = null;
/**
 * Whether the user has acted since the last step in the history. Another run is a new step only
 * then, so Back is not trapped by a link that the page respells, nor slowed by a key held down.
 */
let hasActed = false;

/** The state of the mounted playground or comparison as a link, or null on any other page. */
export function readPageState() {
  return mounted && readState(mounted);
}

/** The part of that link which decides what is computed. */
export function pageRunLink() {
  return mounted?.runLink() ?? null;
}

/** @param {string} link for the mounted playground or comparison to show, with no reload */
export function applyPageState(link) {
  hasActed = false;
  if (mounted) applyState(mounted, link);
}

/**
 * Start a page from the address, and write every later change back to it.
 * @param {Page} page
 * @param {AbortSignal} signal
 */
export function keepInAddress(page, signal) {
  mounted = page;
  applyPageState(location.search);
  noteActions(signal);

  let [timer, lastChange, runLink] = [0, 0, page.runLink()];
  const write = (isStep = false) =>
    setPageLink(withValues(readState(page), siteValuesOf(location.search)), isStep);
  watch(
    signal,
    () => stateInputs(page),
    () => {
      clearTimeout(timer);
      const isStep = hasActed && page.runLink() !== runLink;
      const isQuiet = performance.now() - lastChange > SETTLE_MILLISECONDS;
      [lastChange, runLink] = [performance.now(), page.runLink()];
      if (isStep) hasActed = false;
      if (isStep || isQuiet) write(isStep);
      // If the run has changed meanwhile, the next refresh is to make that a step.
      else timer = setTimeout(() => page.runLink() === runLink && write(), SETTLE_MILLISECONDS);
    },
  );

  let search = location.search;
  onRefresh(signal, () => {
    search = location.search;
  });
  /** @param {PopStateEvent} event */
  function goBackOrForward(event) {
    event.stopImmediatePropagation(); // Dash would reload the page if the address then changed
    clearTimeout(timer);
    // The theme and presenting are not steps, so they stay as they are.
    setPageLink(withValues(location.search, siteValuesOf(search)));
    applyPageState(location.search);
  }
  addEventListener("popstate", goBackOrForward, { signal, capture: true });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    if (mounted === page) mounted = null;
  });
}

/** @param {string} link */
function siteValuesOf(link) {
  return Object.fromEntries(SITE_NAMES.map((name) => [name, linkValue(link, name)]));
}

/** @param {AbortSignal} signal */
function noteActions(signal) {
  let isKeyHeld = false;
  const note = (/** @type {Event} */ event) => {
    if (event instanceof KeyboardEvent) isKeyHeld = event.repeat;
    if (!isKeyHeld && event.type !== "keyup") hasActed = true;
  };
  for (const type of ACTIONS) addEventListener(type, note, { signal, capture: true });
}
