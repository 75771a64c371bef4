/** Keeps the address bar and the page in step, so that a reload changes nothing. */

/** @import { Page } from "../run/state.js" */

import { linkValue, SITE_NAMES, setPageLink, withValues } from "../lib/link.js";
import { watch } from "../lib/live.js";
import { applyState, readState, stateInputs } from "../run/state.js";

/** Browsers limit how often the address may change, and scrubbing changes it on every refresh. */
const SETTLE_MILLISECONDS = 120;

/** @type {Page | null} */
let mounted = null;

/** The state of the mounted playground or comparison as a link, or null on any other page. */
export function readPageState() {
  return mounted && readState(mounted);
}

/** @param {string} link for the mounted playground or comparison to show, with no reload */
export function applyPageState(link) {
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

  const write = () => {
    const siteValues = SITE_NAMES.map((name) => [name, linkValue(location.search, name)]);
    setPageLink(withValues(readState(page), Object.fromEntries(siteValues)));
  };
  let timer = 0;
  let lastChange = 0;
  watch(
    signal,
    () => stateInputs(page),
    () => {
      clearTimeout(timer);
      const isQuiet = performance.now() - lastChange > SETTLE_MILLISECONDS;
      lastChange = performance.now();
      if (isQuiet) write();
      else timer = setTimeout(write, SETTLE_MILLISECONDS);
    },
  );
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    if (mounted === page) mounted = null;
  });
}
