/** Links within the course keep the reader's language and theme, and go on presenting. */

import { withSiteValues } from "../../lib/link.js";
import { site } from "../../lib/site.js";

/**
 * Each link is brought up to date just before it can be followed or copied.
 * @param {HTMLElement} element
 */
export function keepSiteValues(element) {
  /** @param {Event} event */
  function refresh({ target }) {
    const link = target instanceof Element ? target.closest("a[href^='/']") : null;
    const present = site.present ? 1 : null;
    link?.setAttribute("href", withSiteValues(link.getAttribute("href") ?? "", { present }));
  }
  for (const type of ["pointerover", "focusin", "click"]) element.addEventListener(type, refresh);
}
