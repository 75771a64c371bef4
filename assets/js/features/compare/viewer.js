/**
 * The maps of a comparison, their scores, and one deck for them all. It asks only its source, so it
 * works the same on the server's page and in a file.
 */

/** @import { Page } from "../../run/state.js" */
/** @import { GridSource } from "./types.js" */

import { fill, h } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { colourMenu } from "../../views/map/colour-menu.js";
import { legend } from "../../views/map/legend.js";
import { toolbar } from "../../views/map/toolbar.js";
import { addPlaybackKeys } from "../../views/transport.js";
import { shareOneLegend } from "../export/shared-legend.js";
import { Cells } from "./cells.js";
import { Comparison } from "./comparison.js";
import { scorePanel } from "./table.js";
import { verdictCard } from "./verdict-card.js";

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
  const { state } = comparison;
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
    () => [comparison.showsScores, state.server],
    () => {
      cells.element.inert = Boolean(table) && comparison.showsScores;
      waiting.hidden = state.server !== "loading";
    },
  );
  const colourings = () =>
    cells.all.flatMap(({ player }) => (player.shown ? player.colouring : []));
  const paints = () => colourings().map((colouring) => colouring.paint());
  watch(signal, paints, () => {
    // New colours reach the maps one by one, and the legends are not to jump meanwhile.
    const areMixed = new Set(paints().map(({ column }) => column?.title)).size > 1;
    if (areMixed && colourings().some(({ isWaiting }) => isWaiting)) return;
    element.classList.toggle("own-scales", !shareOneLegend(paints()));
  });
  const open = (/** @type {string} */ link) => cells.open(link);
  return {
    cells,
    page: { session: comparison, display: cells.state, runLink: () => state.link, open },
  };
}

/**
 * One transport, one set of tools, one colour menu and one legend.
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
      const colours =
        leader && h("div", { class: "colours" }, colourMenu(leader, life), legend(leader, life));
      fill(tools, leader && toolbar(leader, life), colours);
    },
  );
  const transport = h("div", { class: "transport", "data-widget": "transport" });
  return h("div", { class: "deck" }, transport, h("div", { class: "status" }, count), tools);
}
