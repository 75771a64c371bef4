/** A live room, in which phones follow the projector. */

import { registerWidgets } from "../../lib/widgets.js";
import { dock } from "./dock.js";
import { joinPage } from "./join.js";
import { roomPanel } from "./panel.js";

registerWidgets({ join: joinPage, "room-dock": dock, "room-panel": roomPanel });
