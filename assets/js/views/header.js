/** The header's buttons, and the keys that every page has. */

/** @import { Widget } from "../lib/widgets.js" */

import { onButton } from "../lib/dom.js";
import { addShortcuts, listShortcuts } from "../lib/keys.js";
import { linkValue, without, withValues } from "../lib/link.js";
import { watch } from "../lib/live.js";
import { setPresenting, site, toggleTheme } from "../lib/site.js";
import { stored } from "../lib/storage.js";
import { say } from "../lib/translation.js";
import { pageRunLink } from "./address.js";

/** What belongs to one page's runs, and means nothing on the next. */
const LEFT_BEHIND = ["by", "cells", "changes", "undo"];
/** Keeps the data and settings while the reader is in the lessons. */
const lastRun = stored("sessionStorage", "tsne-playground.run.1");

/** @type {Widget} */
export function siteActions(element, _props, signal) {
  const togglePresenting = () => setPresenting(!site.present);
  const switchLanguage = (/** @type {string} */ lang) => {
    location.search = withValues(location.search, { lang });
  };
  onButton("present", togglePresenting, signal);
  onButton("theme", toggleTheme, signal);
  onButton("language", switchLanguage, signal);
  addShortcuts(
    signal,
    { keys: ["P"], label: say("Present, or stop"), act: togglePresenting },
    { keys: ["T"], label: say("Light or dark"), act: toggleTheme },
    { keys: ["?"], label: say("List the keys"), act: listShortcuts },
  );
  const leaveWithFullScreen = () => document.fullscreenElement || setPresenting(false);
  document.addEventListener("fullscreenchange", leaveWithFullScreen, { signal });

  watch(
    signal,
    () => [site.theme, pageRunLink()],
    () => {
      const [lang, theme] = ["lang", "theme"].map((name) => linkValue(location.search, name));
      const here = pageRunLink();
      if (here !== null) lastRun.write(here);
      const run = without(here ?? lastRun.read() ?? "", LEFT_BEHIND);
      for (const link of element.closest("header")?.querySelectorAll("a") ?? []) {
        link.search = withValues("showsRuns" in link.dataset ? run : link.search, { lang, theme });
      }
    },
  );
}
