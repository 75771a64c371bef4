/** The playground's own words: what a dot is, what is happening now, and a short tour. */

import { registerWidgets } from "../../lib/widgets.js";
import { introduction } from "./introduction.js";
import { narration } from "./narration.js";
import { tour } from "./tour.js";

registerWidgets({ introduction, narration, tour });
