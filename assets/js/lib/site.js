/** What holds for the whole site: its theme, and whether it is being presented. */

import { linkValue, setPageLink, withValues } from "./link.js";
import { live } from "./live.js";
import { closePopup, hasPopup } from "./popup.js";

const root = document.documentElement;
const PINNED_AT_FIRST = "perplexity";

export const site = live({
  theme: root.dataset.bsTheme,
  present: root.hasAttribute("data-present"),
  /** The controls that stay while presenting. */
  pinned: (linkValue(location.search, "pin") ?? PINNED_AT_FIRST).split(",").filter(Boolean),
});

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {boolean} [isDark] by default, the opposite of what it is
 * @returns {string} the theme's name
 */
export function setDark(isDark = site.theme !== "dark") {
  site.theme = isDark ? "dark" : "light";
  root.dataset.bsTheme = site.theme;
  return site.theme;
}

/** Change the theme, and keep it in the address. */
export function toggleTheme() {
  setPageLink(withValues(location.search, { theme: setDark() }));
}

/** @param {boolean} present */
export function setPresenting(present) {
  site.present = present;
  root.toggleAttribute("data-present", present);
  setPageLink(withValues(location.search, { present: present ? 1 : null }));
  if (present) enterFullScreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}

/**
 * Give the root an attribute until a signal fires, for styles that reach across the page. With
 * `:has()` on the root instead, every element that is added would have the whole page restyled.
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {string} [value]
 */
export function markPage(signal, name, value = "") {
  root.setAttribute(name, value);
  signal.addEventListener("abort", () => root.removeAttribute(name));
}

function enterFullScreen() {
  // Where full screen is refused, as on an iPhone, the large layout still fills the window.
  root.requestFullscreen?.().catch(() => {});
}

/** Whether a dialog or a menu is open, which Esc is then meant for. */
export function hasOverlay() {
  return hasPopup() || Boolean(document.querySelector("dialog[open]"));
}

/**
 * A browser leaves full screen on Esc, whatever the key was meant for, and that would end the
 * presentation. If it was meant for a dialog, close that, and go back at the lecturer's next key.
 */
function keepPresentingPastDialogs() {
  const first = { capture: true };
  let wasForOverlay = false;
  const noticeKey = (/** @type {KeyboardEvent} */ { key }) => {
    wasForOverlay = key === "Escape" && hasOverlay();
  };
  const noticeExit = (/** @type {Event} */ event) => {
    if (document.fullscreenElement || !site.present || !(wasForOverlay || hasOverlay())) return;
    wasForOverlay = false;
    event.stopPropagation();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    closePopup();
    addEventListener("keydown", () => site.present && enterFullScreen(), { ...first, once: true });
  };
  addEventListener("keydown", noticeKey, first);
  addEventListener("fullscreenchange", noticeExit, first);
}
keepPresentingPastDialogs();

/** @param {string} name */
export function togglePin(name) {
  const others = site.pinned.filter((pinned) => pinned !== name);
  site.pinned = site.pinned.includes(name) ? others : [...others, name];
  setPageLink(withValues(location.search, { pin: site.pinned.join(",") }));
}
