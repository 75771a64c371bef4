/** Scores: how faithful a map is. */

import { say } from "../../lib/translation.js";
import { registerWidgets } from "../../lib/widgets.js";
import { registerTab } from "../../views/panels/details.js";
import { scores } from "./panel.js";

registerWidgets({ scores });
registerTab("scores", ({ source }) => source.answers.scores && say("Scores"));
