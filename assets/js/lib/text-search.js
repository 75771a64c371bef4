/** Finding what a user has typed among many texts. */

/**
 * Text as it is searched: with no capitals or accents.
 * @param {string} text
 */
export function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * The places of the texts that hold what is wanted: first those that start with it, shortest first.
 * @param {string[]} texts plain
 * @param {string} wanted plain
 */
export function matching(texts, wanted) {
  const places = [...texts.keys()].filter((i) => texts[i].includes(wanted));
  if (!wanted) return places;
  const isInside = (/** @type {number} */ i) => Number(!texts[i].startsWith(wanted));
  return places.sort((a, b) => isInside(a) - isInside(b) || texts[a].length - texts[b].length);
}
