/** Share: the page's link and its QR code. */

import { registerWidgets } from "../../lib/widgets.js";
import { share } from "./share.js";

registerWidgets({ share });
