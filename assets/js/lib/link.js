/** Links: the query strings that hold all of a page's state. */

/** @typedef {Record<string, string | number | boolean | null>} LinkValues null removes a name */

/** The names in a link that belong to the site, not to a run or to how it is shown. */
export const SITE_NAMES = ["lang", "theme", "present", "pin"];

/**
 * @param {string} link
 * @param {LinkValues} values
 */
export function withValues(link, values) {
  const query = new URLSearchParams(link);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) query.delete(name);
    else query.set(name, typeof value === "boolean" ? (value ? "on" : "off") : String(value));
  }
  return String(query).replace(/%2C|%3A|%3B/g, decodeURIComponent);
}

/**
 * @param {string} link
 * @param {string[]} names
 */
export function without(link, names) {
  return withValues(link, Object.fromEntries(names.map((name) => [name, null])));
}

/**
 * @param {string} link
 * @param {string} name
 */
export function linkValue(link, name) {
  return new URLSearchParams(link).get(name);
}

/**
 * Whether two links hold the same values, in whatever order.
 * @param {string} one
 * @param {string} other
 */
export function isSameLink(one, other) {
  const [a, b] = [one, other].map((link) => new URLSearchParams(link));
  a.sort();
  b.sort();
  return String(a) === String(b);
}

/**
 * A URL within the site, with the reader's language and theme as they now are.
 * @param {string} href
 * @param {LinkValues} [more]
 */
export function withSiteValues(href, more) {
  const url = new URL(href, location.href);
  const [lang, theme] = ["lang", "theme"].map((name) => linkValue(location.search, name));
  url.search = withValues(url.search, { lang, theme, ...more });
  return url.pathname + url.search + url.hash;
}

/**
 * Write to the address bar.
 * @param {string} link
 * @param {boolean} [isStep] whether Back should return to what was there
 */
export function setPageLink(link, isStep = false) {
  if (link === location.search.slice(1)) return;
  const url = `${location.pathname}${link && "?"}${link}${location.hash}`;
  if (isStep) history.pushState(null, "", url);
  else history.replaceState(null, "", url);
}

/**
 * Ascending indices, written as the base-36 gaps between them.
 * @param {number[]} indices
 */
export function formatIndices(indices) {
  return indices.map((index, i) => (index - (indices[i - 1] ?? 0)).toString(36)).join(".");
}

/** @param {string} text */
export function readIndices(text) {
  let index = 0;
  const indices = text.split(".").map((gap) => {
    index += Number.parseInt(gap, 36);
    return index;
  });
  return indices.filter((found) => found >= 0);
}
