/** Every URL within the site is built here, from the `data-base` of the page's root element. */

/** @param {string} path from the site's root, as "/compare" */
export function siteUrl(path) {
  const { base = "/" } = document.documentElement.dataset;
  return base + path.slice(1);
}

/**
 * The URL of a route that answers in the page's language.
 * @param {string} path
 * @param {Record<string, string | number>} [values]
 */
export function routeUrl(path, values = {}) {
  const query = new URLSearchParams({ ...values, lang: document.documentElement.lang });
  return `${siteUrl(path)}?${query}`;
}
