/** The widgets that make up a player, and the header's. */

import { registerWidgets } from "../lib/widgets.js";
import { helpLine } from "./controls/help-line.js";
import { interfere } from "./controls/interfere.js";
import { controls } from "./controls/panel.js";
import { siteActions } from "./header.js";
import { map } from "./map/map.js";
import { costCurve } from "./panels/cost-curve.js";
import { details } from "./panels/details.js";
import { inspector } from "./panels/inspector.js";
import { difference, matrices } from "./panels/matrices.js";
import { original } from "./panels/original.js";
import { playerWidget } from "./player.js";
import { notes, status } from "./status.js";
import { transport } from "./transport.js";

/** @param {Parameters<typeof playerWidget>[0]} sourceFor makes each player's source of runs */
export function registerViews(sourceFor) {
  registerWidgets({
    controls,
    "cost-curve": costCurve,
    details,
    difference,
    "help-line": helpLine,
    inspector,
    interfere,
    map,
    matrices,
    notes,
    original,
    player: playerWidget(sourceFor),
    site: siteActions,
    status,
    transport,
  });
}
