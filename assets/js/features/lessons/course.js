/** The index of the course, with the reader's progress in each lesson. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Progress } from "./progress.js" */

import { fill, h, icon, textButton } from "../../lib/dom.js";
import { format, say } from "../../lib/translation.js";
import { keepSiteValues } from "./links.js";
import { forgetProgress, progressIn } from "./progress.js";

/** @type {Widget} */
export function courseIndex(element, _props, signal) {
  const cards = [...element.querySelectorAll("[data-lesson]")];
  const summary = /** @type {Element} */ (element.querySelector(".course-progress"));
  /** @type {(() => void) | null} */
  let undo = null;

  function show() {
    const reached = cards.map((card) => progressIn(card.getAttribute("data-lesson") ?? ""));
    for (const [i, card] of cards.entries()) showOnCard(card, reached[i]);
    const counts = { passed: reached.filter(({ passed }) => passed).length, count: cards.length };
    const hasBegun = reached.some(({ read, passed }) => read || passed);
    const passes = say("Checks passed: {passed} of {count}", counts);
    fill(
      summary,
      h("progress", { max: counts.count, value: counts.passed, "aria-label": say("Progress") }),
      h("span", {}, undo ? say("Your progress is forgotten.") : passes),
      undo && textButton(say("Bring it back"), forgetOrUndo, "btn-action"),
      !undo && hasBegun && textButton(say("Forget my progress"), forgetOrUndo),
    );
  }
  function forgetOrUndo() {
    undo?.();
    undo = undo ? null : forgetProgress();
    show();
    summary.querySelector("button")?.focus();
  }
  show();
  keepSiteValues(element);
  addEventListener("pageshow", show, { signal });
}

/**
 * @param {Element} card
 * @param {Progress} progress
 */
function showOnCard(card, { read = 0, passed = false }) {
  const share = format(read, { style: "percent" });
  const label = /** @type {Element} */ (card.querySelector(".lesson-progress"));
  card.toggleAttribute("data-passed", passed);
  card.setAttribute("style", `--read: ${Number(read)}`);
  if (passed) fill(label, icon("check"), say("Passed"));
  else fill(label, read > 0 && say("{share} read", { share }));
}
