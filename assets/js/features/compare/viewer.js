/**
 * The maps of a comparison, their scores, and one deck for them all. It asks only its source, so it
 * works the same on the server's page and in a file.
 */

/** @import { Page } from "../../run/state.js" */
/** @import { GridSource } from "./types.js" */

import { fill, h } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { legend } from "../../views/map/legend.js";
import { toolbar } from "../../views/map/toolbar.js";
import { addPlaybackKeys } from "../../views/transport.js";
import { Cells } from "./cells.js";
import { Comparison } from "./comparison.js";
import { scorePanel } from "./table.js";
import { verdictCard } from "./verdict-card.js";

/** Colourings in which each map has numbers, and so a colour scale, of its own. */
const OWN_SCALES = ["sigma", "cost"];

/**
 * Nothing shows until the returned page is given a link, as by `applyState`.
 * @param {HTMLElement} element of the class `compare`
 * @param {GridSource} source
 * @param {AbortSignal} signal
 * @returns {{ cells: Cells, page: Page }}
 */
export function showComparison(element, source, signal) {
  const comparison = new Comparison(element, source, signal);
  const cells = new Cells(comparison, source, signal);
  const { state, look } = comparison;
  addPlaybackKeys(comparison, signal);

  const waiting = h("div", { class: "notice", role: "status" }, say("Reading the data"));
  const table = source.glossary && scorePanel(cells, source.glossary(), signal);
  if (table) cells.element.append(verdictCard(cells, signal));
  element.append(
    h("div", { class: "compare-stage" }, cells.element, table, waiting),
    deck(cells, signal),
  );
  watch(
    signal,
    () => [look.colour, comparison.showsScores, state.server],
    () => {
      element.classList.toggle("own-scales", OWN_SCALES.includes(look.colour));
      cells.element.inert = Boolean(table) && comparison.showsScores;
      waiting.hidden = state.server !== "loading";
    },
  );
  const open = (/** @type {string} */ link) => cells.open(link);
  return {
    cells,
    page: { session: comparison, display: cells.state, runLink: () => state.link, open },
  };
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
