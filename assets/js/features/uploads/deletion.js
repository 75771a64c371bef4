/** Clearing a page whose upload has been deleted, in this browser or in another. */

import { playerAround } from "../../run/player.js";
import { isBeingDeleted, isGone, uploadIn } from "./server.js";

const CHECK_MILLISECONDS = 4000;

/**
 * A paused or finished run fetches nothing, so a page that shows an upload asks now and then.
 * Reloading drops every copy of the data, and the new page says that it is gone.
 * @param {AbortSignal} signal
 */
export function clearOnceDeleted(signal) {
  let isAsking = false;
  async function check() {
    if (document.hidden || isAsking) return;
    isAsking = true;
    for (const dataset of uploadsOnShow()) {
      if ((await isGone(dataset)) && uploadsOnShow().has(dataset)) location.reload();
    }
    isAsking = false;
  }
  const timer = setInterval(check, CHECK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", check, { signal });
}

/** Without those that another run is about to replace, as it will one that this page deletes. */
function uploadsOnShow() {
  const datasets = [...document.querySelectorAll("[data-role=player]")]
    .map((element) => playerAround(element).state)
    .filter(({ pending }) => pending?.state !== "running")
    .flatMap(({ run }) => uploadIn(run?.link) ?? [])
    .filter((dataset) => !isBeingDeleted(dataset));
  return new Set(datasets);
}
