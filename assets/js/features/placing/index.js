/** New points on a finished map, and the grid that shows a network's function. */

import { say } from "../../lib/translation.js";
import { registerWidgets } from "../../lib/widgets.js";
import { playerAround } from "../../run/player.js";
import { registerDatasetAction } from "../../views/controls/panel.js";
import { plotOf, registerMapBackground } from "../../views/map/map.js";
import { registerTab } from "../../views/panels/details.js";
import { registerDataBackground } from "../../views/panels/original.js";
import { bentGrid, straightGrid } from "./grid.js";
import { newMarks } from "./marks.js";
import { NewPoints, TAB } from "./new-points.js";
import { addButton, panel } from "./panel.js";

registerWidgets({
  placing(element, _props, signal) {
    const player = playerAround(element);
    plotOf(player)?.over.push(newMarks(new NewPoints(player, signal)));
  },
  [TAB]: panel,
});
registerDatasetAction(addButton);
registerTab(TAB, ({ look }) => (look.newPoints || look.panel === TAB ? say("New") : undefined));
registerMapBackground(bentGrid);
registerDataBackground(straightGrid);
