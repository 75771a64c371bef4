/** The course: its index, its lessons and their figures. */

import { registerWidgets } from "../../lib/widgets.js";
import { lesson } from "./lesson.js";
import { courseIndex } from "./progress.js";
import { runs } from "./runs.js";
import { sketch } from "./sketch.js";

registerWidgets({ course: courseIndex, lesson, runs, sketch });
