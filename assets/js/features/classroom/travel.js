/** Going to another page of the site with no reload, which would end full screen. */

import { showInPlace } from "../../lib/dash.js";
import { requestError } from "../../lib/requests.js";
import { readPageState } from "../../views/address.js";
import { toast } from "./toast.js";

const TIMEOUT_MILLISECONDS = 6000;

/** @type {{ address: string, hasCome: () => boolean, onArrival: () => void }[]} */
let journeys = [];
let timer = 0;
let shownPath = "";

/** Whether a page has been asked for, and may still be expected. */
export function isTravelling() {
  return timer !== 0;
}

/**
 * The old page stays, at its own address, until the new one has come.
 * @param {string} path from the site's root
 * @param {string} address
 * @param {() => void} onArrival called just before the new page's widgets start
 */
export function travel(path, address, onArrival) {
  const hasCome = showInPlace(path);
  journeys.push({ address, hasCome, onArrival });
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    toast(requestError(0, null).message);
  }, TIMEOUT_MILLISECONDS);
}

/** The first widget of a page that can be travelled to. The others start from the address. */
export function arrival() {
  const journey = journeys.find(({ hasCome }) => hasCome());
  if (!journey) return;
  clearTimeout(timer);
  [journeys, timer] = [[], 0];
  journey.onArrival();
  if (shownPath) history.replaceState(null, "", journey.address);
  else {
    history.pushState(null, "", journey.address);
    addEventListener("popstate", followHistory, { capture: true });
  }
  shownPath = location.pathname;
  document.title = "t-SNE Playground";
  scrollTo({ top: 0, behavior: "instant" });
}

/**
 * Dash has not seen the address change, so it must not act on Back.
 * @param {PopStateEvent} event
 */
function followHistory(event) {
  const isElsewhere = location.pathname !== shownPath;
  if (isElsewhere || readPageState() === null) event.stopImmediatePropagation();
  if (isElsewhere) location.reload();
}
