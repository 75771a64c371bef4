/** The comparison page: a bar above the maps, with the server as their source. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Comparison } from "./comparison.js" */
/** @import { GridSource, Options } from "./types.js" */

import { fill, h } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { withSiteValues } from "../../lib/link.js";
import { watch } from "../../lib/live.js";
import { fetchPacket } from "../../lib/packets.js";
import { BUSY, retry } from "../../lib/requests.js";
import { hasOverlay } from "../../lib/site.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { ServerSource, serverAnswers } from "../../run/server-source.js";
import { runLinkOf } from "../../run/state.js";
import { keepInAddress } from "../../views/address.js";
import { setGalleryTarget } from "../gallery/gallery.js";
import { bar, problems } from "./bar.js";
import { cellTools } from "./cell-tools.js";
import { offerComparisonExport } from "./export.js";
import { showComparison } from "./viewer.js";

/** @type {Widget<Options>} */
export function compare(element, options, signal) {
  const { cells, page } = showComparison(element, serverGrid(options), signal);
  const { comparison } = cells;
  keepInAddress(page, signal);
  setGalleryTarget(comparison, signal);
  offerComparisonExport(cells, signal);
  addShortcuts(signal, {
    keys: ["C"],
    label: say("Show the scores, or the maps"),
    act: () => comparison.toggleScores(),
  });
  /** @param {KeyboardEvent} event */
  function closeScoresOnEscape(event) {
    if (event.key !== "Escape" || !comparison.showsScores || hasOverlay()) return;
    event.preventDefault();
    comparison.toggleScores();
  }
  document.addEventListener("keydown", closeScoresOnEscape, { signal });
  element.prepend(bar(cells, options, signal), problems(comparison, signal));
  element.append(guide(comparison, options, signal));
}

/**
 * @param {Options} options
 * @returns {GridSource}
 */
function serverGrid({ keys, minCells }) {
  return {
    keys,
    minCells,
    describe: (link, signal, onWait) =>
      retry(
        () => fetchPacket("/grid", { link }, { signal }),
        ({ status }) => onWait(status === BUSY ? "loading" : "unreachable"),
      ),
    runSource: (key) => new ServerSource(key),
    glossary: serverAnswers.glossary,
    cellTools,
  };
}

/**
 * Leave the playground for a comparison of its run.
 * @param {string} preset
 */
export function openComparison(preset) {
  location.assign(
    withSiteValues(siteUrl(`/compare?${runLinkOf(location.search)}`), { by: preset }),
  );
}

/**
 * The help line, which at rest says what to look for.
 * @param {Comparison} comparison
 * @param {Options} options
 * @param {AbortSignal} signal
 */
function guide({ state }, { presets }, signal) {
  const element = h("div");
  watch(
    signal,
    () => [state.grid],
    () => {
      const { preset, haveOneReference, referenceNote } = state.grid ?? {};
      const idle =
        presets.find(({ name }) => name === preset)?.hint ||
        (!haveOneReference && referenceNote) ||
        say("Each map is turned to match the first. Point at a dot to find it in every map.");
      const props = JSON.stringify({ idle });
      fill(
        element,
        h("div", { class: "help-line", "data-widget": "help-line", "data-props": props }),
      );
    },
  );
  return element;
}
