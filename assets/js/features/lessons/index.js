/** The course: its index, its lessons and their figures. */

import { registerWidgets } from "../../lib/widgets.js";
import { courseIndex } from "./course.js";
import { lesson } from "./lesson.js";
import { prose } from "./prose.js";
import { runs } from "./runs.js";
import { sketch } from "./sketch.js";

registerWidgets({ course: courseIndex, lesson, prose, runs, sketch });
