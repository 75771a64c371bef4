/** The gallery of datasets. */

import { registerWidgets } from "../../lib/widgets.js";
import { registerDatasetChooser } from "../../views/controls/panel.js";
import { datasetButton, gallery } from "./gallery.js";

registerWidgets({ gallery });
registerDatasetChooser(datasetButton);
