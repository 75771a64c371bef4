/** The Selection tab: what marks some points, and whether to trust them. */

import { registerWidgets } from "../../lib/widgets.js";
import { registerSelectionView } from "../../views/panels/details.js";
import { selection } from "./tab.js";

registerWidgets({ selection });
registerSelectionView("selection");
