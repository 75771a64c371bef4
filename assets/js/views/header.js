/** The header's buttons, and the keys that every page has. */

import { addShortcuts, listShortcuts } from "../lib/keys.js";
import { linkValue, withSiteValues, withValues } from "../lib/link.js";
import { watch } from "../lib/live.js";
import { setPresenting, site, toggleTheme } from "../lib/site.js";
import { say } from "../lib/translation.js";
import { pageRunLink } from "./address.js";

/** A class that scans the projector's link needs the whole page, with all its controls. */
function share() {
  const url = new URL(location.href);
  url.search = withValues(url.search, { present: null });
  window.dash_clientside.set_props("shared-link", { data: { url: url.href, at: Date.now() } });
}

/** @type {Record<string, (value: string) => void>} */
const ACTIONS = {
  share,
  compare: (by) => location.assign(withSiteValues(`/compare?${pageRunLink()}`, { by })),
  present: () => setPresenting(!site.present),
  theme: toggleTheme,
  language: (lang) => {
    location.search = withValues(location.search, { lang });
  },
};

/** @type {import("../main.js").Widget} */
export function siteActions(element, _props, signal) {
  element.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button) ACTIONS[button.name]?.(button.value);
  });
  addShortcuts(
    signal,
    { keys: ["P"], label: say("Present, or stop"), act: () => setPresenting(!site.present) },
    { keys: ["Q"], label: say("Show the link and its QR code"), act: share },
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
