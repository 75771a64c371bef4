/** What holds for the whole site: its theme, and whether it is being presented. */

import { linkValue, setPageLink, withValues } from "./link.js";
import { live } from "./live.js";

const root = document.documentElement;
const PINNED_AT_FIRST = "perplexity";

export const site = live({
  theme: root.dataset.bsTheme,
  present: root.hasAttribute("data-present"),
  /** The controls that stay while presenting. */
  pinned: (linkValue(location.search, "pin") ?? PINNED_AT_FIRST).split(",").filter(Boolean),
});

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function toggleTheme() {
  site.theme = site.theme === "dark" ? "light" : "dark";
  root.dataset.bsTheme = site.theme;
  setPageLink(withValues(location.search, { theme: site.theme }));
}

/** @param {boolean} present */
export function setPresenting(present) {
  site.present = present;
  root.toggleAttribute("data-present", present);
  setPageLink(withValues(location.search, { present: present ? 1 : null }));
  // Where full screen is refused, as on an iPhone, the large layout still fills the window.
  if (present) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {string} name */
export function togglePin(name) {
  const others = site.pinned.filter((pinned) => pinned !== name);
  site.pinned = site.pinned.includes(name) ? others : [...others, name];
  setPageLink(withValues(location.search, { pin: site.pinned.join(",") }));
}
