/** A lecturer's list of demonstrations, and a student's homework. */

import { registerWidgets } from "../../lib/widgets.js";
import { adding } from "./adding.js";
import { homework } from "./homework.js";
import { classList } from "./list.js";
import { presenter } from "./presenter.js";
import { arrival } from "./travel.js";

registerWidgets({ "add-to-class": adding, arrival, "class-list": classList, homework, presenter });
