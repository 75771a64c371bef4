/** The header's buttons, and the keys that every page has. */

/** @import { Widget } from "../lib/widgets.js" */

import { onButton } from "../lib/dom.js";
import { addShortcuts, listShortcuts } from "../lib/keys.js";
import { linkValue, withValues } from "../lib/link.js";
import { watch } from "../lib/live.js";
import { setPresenting, site, toggleTheme } from "../lib/site.js";
import { say } from "../lib/translation.js";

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
    () => [site.theme],
    () => {
      const theme = linkValue(location.search, "theme");
      for (const link of element.closest("header")?.querySelectorAll("a") ?? []) {
        link.search = withValues(link.search, { theme });
      }
    },
  );
}
