/** The comparison page: a bar, the maps or their table of scores, and one deck for them all. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Options } from "./types.js" */

import { fill, h } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { withSiteValues } from "../../lib/link.js";
import { watch, watchScoped } from "../../lib/live.js";
import { hasOverlay } from "../../lib/site.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { serverAnswers } from "../../run/server-source.js";
import { runLinkOf } from "../../run/state.js";
import { keepInAddress } from "../../views/address.js";
import { legend } from "../../views/map/legend.js";
import { toolbar } from "../../views/map/toolbar.js";
import { addPlaybackKeys } from "../../views/transport.js";
import { setGalleryTarget } from "../gallery/gallery.js";
import { bar, problems } from "./bar.js";
import { Cells } from "./cells.js";
import { Comparison } from "./comparison.js";
import { leaders, standings } from "./ranking.js";
import { scoreTable } from "./table.js";

/** Colourings in which each map has numbers, and so a colour scale, of its own. */
const OWN_SCALES = ["sigma", "cost"];

/** @type {Widget<Options>} */
export function compare(element, options, signal) {
  const comparison = new Comparison(element, signal);
  const cells = new Cells(comparison, options, signal);
  const { state, look } = comparison;
  keepInAddress(
    {
      session: comparison,
      display: cells.state,
      runLink: () => state.link,
      open: (link) => cells.open(link),
    },
    signal,
  );
  addPlaybackKeys(comparison, signal);
  setGalleryTarget(comparison, signal);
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

  const waiting = h("div", { class: "notice", role: "status" }, say("Reading the data"));
  element.append(
    bar(cells, options, signal),
    problems(comparison, signal),
    h("div", { class: "compare-stage" }, cells.element, table(cells, signal), waiting),
    deck(cells, signal),
    guide(comparison, options, signal),
  );
  watch(
    signal,
    () => [look.colour, comparison.showsScores, state.server],
    () => {
      element.classList.toggle("own-scales", OWN_SCALES.includes(look.colour));
      cells.element.inert = comparison.showsScores;
      waiting.hidden = state.server !== "loading";
    },
  );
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
 * The table of scores, filled while it is open. This also marks the best scores in the cells.
 * @param {Cells} cells
 * @param {AbortSignal} signal
 */
function table(cells, signal) {
  const attributes = { class: "score-table", "aria-label": say("Scores"), tabindex: 0, hidden: "" };
  const element = h("section", attributes);
  const isOpen = () => cells.comparison.showsScores;
  serverAnswers.glossary().then((entries) => {
    watchScoped(
      signal,
      () => [isOpen(), cells.all],
      (life) => {
        element.hidden = !isOpen();
        fill(element, ...(isOpen() ? scoreTable(cells, entries, life) : []));
      },
    );
    watch(
      signal,
      () => standings(cells.all),
      () => {
        for (const entry of entries.scores) {
          const best = leaders(cells.all, entry);
          for (const cell of cells.all) {
            const row = cell.element.querySelector(`[data-score=${entry.name}]`);
            row?.classList.toggle("best", best.includes(cell));
          }
        }
      },
    );
  });
  return element;
}

/**
 * One transport, one set of tools and one legend.
 * @param {Cells} cells
 * @param {AbortSignal} signal
 */
function deck(cells, signal) {
  const { clock } = cells.comparison;
  const [count, tools] = [h("strong"), h("div", { class: "shared-tools" })];
  watch(
    signal,
    () => [clock.iteration, clock.end],
    () => {
      const counts = { iteration: clock.iteration, total: clock.end };
      count.textContent = say("{iteration} / {total}", counts);
    },
  );
  watchScoped(
    signal,
    () => [cells.leader],
    (life) => {
      const { leader } = cells;
      fill(tools, leader && toolbar(leader, life), leader && legend(leader, life));
    },
  );
  const transport = h("div", { class: "transport", "data-widget": "transport" });
  return h("div", { class: "deck" }, transport, h("div", { class: "status" }, count), tools);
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
    () => [state.grid?.preset],
    () => {
      const idle =
        presets.find(({ name }) => name === state.grid?.preset)?.hint ??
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
