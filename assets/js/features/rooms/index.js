/** A live room, in which phones follow the projector. */

import { registerWidgets } from "../../lib/widgets.js";

registerWidgets({ "room-panel": () => {} });
