/** Compare: several maps of the same data, on one timeline. */

import { onButton } from "../../lib/dom.js";
import { registerWidgets } from "../../lib/widgets.js";
import { compare, openComparison } from "./compare.js";

registerWidgets({ compare });
onButton("compare", openComparison);
