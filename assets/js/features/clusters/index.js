/** Clusters of the data, the names that users give to groups, and mapping one group alone. */

import { registerColouring } from "../../views/map/colour-menu.js";
import { registerNote } from "../../views/status.js";
import { registerSelectionAction } from "../selection/actions.js";
import { clusterColouring, findButton } from "./clusters.js";
import { namesNote } from "./names.js";
import { nameButton } from "./naming.js";
import { subsetButton } from "./subset.js";

registerColouring(clusterColouring);
registerNote(namesNote);
registerSelectionAction(nameButton);
registerSelectionAction(subsetButton);
registerSelectionAction(findButton);
