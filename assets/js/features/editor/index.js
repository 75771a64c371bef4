/** Draw your own: the editor of `dataset=drawn`, and the way into it from other data. */

import { registerWidgets } from "../../lib/widgets.js";
import { registerDataView } from "../../views/panels/details.js";
import { registerDataAction } from "../../views/panels/original.js";
import { editButton } from "./edit-button.js";
import { editor } from "./editor.js";
import { drawing, sketchOf } from "./sketch.js";

registerWidgets({ drawing, editor });
registerDataView((player) => (sketchOf(player)?.isOpen ? "editor" : undefined));
registerDataAction(editButton);
