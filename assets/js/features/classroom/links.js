/** A saved view's link starts at the site's root, so it works on any server and under any prefix. */

import { withSiteValues } from "../../lib/link.js";
import { siteUrl } from "../../lib/urls.js";

/** @param {string} link */
export function partsOf(link) {
  const { pathname, search, hash } = new URL(link, location.origin);
  return { path: pathname, search: search.slice(1), hash };
}

/**
 * The address that opens a view, in the reader's language and theme.
 * @param {string} link
 * @param {boolean} [isPresented]
 */
export function addressOf(link, isPresented = false) {
  return withSiteValues(siteUrl(link), { present: isPresented ? 1 : null });
}
