/** The band that holds a room's bar and its question. It outlasts the page under it. */

/** @import { Widget } from "../../lib/widgets.js" */

import { onRefresh } from "../../lib/live.js";
import { bar, consent } from "./bar.js";
import { card } from "./card.js";
import { resumeFollowing } from "./follower.js";
import { applyHold } from "./hold.js";
import { resumeLeading } from "./leader.js";
import { offerLessonQuestions } from "./lesson-questions.js";
import { advanceByClicker } from "./questions.js";

/** @type {Widget} */
export function dock(element, _props, signal) {
  resumeLeading();
  resumeFollowing();
  onRefresh(signal, applyHold);
  advanceByClicker(signal);
  offerLessonQuestions(signal);
  element.append(bar(signal), consent(signal), card(signal));

  // Pages that fill the window leave it this much.
  const root = document.documentElement;
  const observer = new ResizeObserver(() => {
    const { offsetHeight } = element;
    root.toggleAttribute("data-docked", offsetHeight > 0);
    if (offsetHeight) root.style.setProperty("--dock-height", `${offsetHeight}px`);
    else root.style.removeProperty("--dock-height");
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
