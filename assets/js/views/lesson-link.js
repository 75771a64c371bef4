/** A link from a control or a panel to where it is taught. */

import { h } from "../lib/dom.js";
import { withSiteValues } from "../lib/link.js";
import { siteUrl } from "../lib/urls.js";

/**
 * @param {string} path
 * @param {Record<string, string>} attributes
 * @param {import("../lib/dom.js").Child} content
 */
export function lessonLink(path, attributes, content) {
  const href = () => withSiteValues(siteUrl(path));
  // The theme may have changed since the link was made.
  const onclick = () => link.setAttribute("href", href());
  /** @type {HTMLAnchorElement} */
  const link = h("a", { ...attributes, href: href(), onclick }, content);
  return link;
}
