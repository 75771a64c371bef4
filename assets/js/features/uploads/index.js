/** Your data: sending a file, choosing how it is read, and mapping it. */

import { registerWidgets } from "../../lib/widgets.js";
import { registerDatasetAction } from "../../views/controls/panel.js";
import { registerNote } from "../../views/status.js";
import { registerShelf } from "../gallery/gallery.js";
import { ownShelf } from "./library.js";
import { columnsLine } from "./summary.js";
import { previewButton, uploads } from "./uploads.js";

registerWidgets({ uploads });
registerShelf(ownShelf);
registerDatasetAction(previewButton);
registerNote(columnsLine);
