/** How much of the data is mapped, while that is not all of it, and the way back. */

import { h, textButton } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";

/**
 * @param {import("../../run/form.js").Form["subset"]} subset
 * @param {(values: import("../../lib/link.js").LinkValues) => void} set
 */
export function subsetLine(subset, set) {
  if (!subset) return null;
  const { points, total, wayBack } = subset;
  return h(
    "div",
    { class: "subset", "data-role": "subset" },
    h("span", {}, say("Only {points} of {total} points", { points, total })),
    textButton(say("Map all points"), () => set(wayBack), "btn-link"),
  );
}
