/** Starts an exported HTML file: the site's own views, on the runs that the file holds. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Grid } from "../compare/types.js" */

import { setLanguage } from "../../lib/translation.js";
import { mountWidgets, registerWidgets } from "../../lib/widgets.js";
import { Player, playerAround } from "../../run/player.js";
import { applyState } from "../../run/state.js";
import { map } from "../../views/map/map.js";
import { costCurve } from "../../views/panels/cost-curve.js";
import { matrices } from "../../views/panels/matrices.js";
import { notes, status } from "../../views/status.js";
import { addPlaybackKeys, transport } from "../../views/transport.js";
import { showComparison } from "../compare/viewer.js";
import { fileActions } from "./actions.js";
import { FileSource, readHeld, runLink } from "./file-source.js";
import { pickedCard } from "./picked.js";

const held = readHeld(document.getElementById("runs")?.textContent ?? "");

/** @type {Widget} */
function player(element, _props, signal) {
  const session = new Player(element, new FileSource(held.runs), signal);
  const open = () => session.open(runLink(0));
  applyState({ session, display: session.state, runLink: () => runLink(0), open }, held.look);
  addPlaybackKeys(session, signal);
}

/** @type {typeof map} */
function mapWithCard(element, props, signal) {
  map(element, props, signal);
  element.querySelector(".plot")?.append(pickedCard(playerAround(element), signal));
}

/** @type {Widget} */
function compare(element, _props, signal) {
  const specs = held.cells.map((cell, index) => ({ ...cell, link: runLink(index), canRun: true }));
  const source = {
    keys: specs.map(({ link }) => link),
    // The rest of a grid is for editing and scoring, which a file does not offer.
    describe: async () => /** @type {Grid} */ ({ link: "", cells: specs }),
    runSource: () => new FileSource(held.runs),
  };
  applyState(showComparison(element, source, signal).page, held.look);
}

setLanguage(document.documentElement.lang, held.catalogue);
registerWidgets({
  ...{ player, compare, transport, status, notes, matrices },
  map: mapWithCard,
  "cost-curve": costCurve,
  "file-actions": fileActions,
});
mountWidgets();
