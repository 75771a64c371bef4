/** What a view shows in place of an answer that has not come. */

import { h } from "../lib/dom.js";
import { say } from "../lib/translation.js";

/** It fades in late, so that a prompt answer never shows it. */
export function waiting() {
  return h("span", { class: "waiting" }, say("Waiting for the server…"));
}
