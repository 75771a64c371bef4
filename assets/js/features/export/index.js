/** Export: pictures, tables and code of the run on show. */

import { registerWidgets } from "../../lib/widgets.js";
import { exportButton } from "./export.js";

registerWidgets({ export: exportButton });
