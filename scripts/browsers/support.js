/** Which of our oldest browsers lack a feature, by MDN's compatibility data. */

import data from "@mdn/browser-compat-data" with { type: "json" };
import project from "../../package.json" with { type: "json" };

/** @typedef {{ line: number, feature: string, browsers: string[] }} Fault */

export const OLDEST = project.oldestBrowsers;

/** What some of them lack and a page works without, and why. Each covers its parts too. */
const DISPENSABLE = {
  "api.Element.touchstart_event": "A Mac has no touch screen",
  "api.Element.touchmove_event": "A Mac has no touch screen",
  "api.TouchEvent": "A Mac has no touch screen",
  "api.TouchList": "A Mac has no touch screen",
  "api.Element.wheel_event": "A phone has no wheel",
  "css.properties.cursor": "A phone has no pointer",
  "css.properties.resize": "A phone has no handles for resizing",
  "css.properties.field-sizing": "The box keeps the height of its rows",
  "css.properties.font-family.math": "It only stands in until our own font arrives",
  "css.properties.scrollbar-width": "The bar has its usual width",
  "css.properties.text-wrap": "Lines break as usual",
  "css.properties.zoom": "Some buttons are larger while presenting",
  "css.selectors.details-content": "Where it is unknown there is no such box to style",
  "html.elements.script.fetchpriority": "It is a hint",
};

/** @param {string} feature a path in the data, as "api.AbortSignal.any_static" */
export function entry(feature) {
  return feature
    .split(".")
    .reduce((at, name) => (Object.hasOwn(at ?? {}, name) ? at[name] : null), data);
}

/**
 * The browsers that lack a name which could mean any of these features.
 * @param {string[]} features those that the data does not list are passed over
 * @param {(prefix: string) => boolean} [isAlsoPrefixed] whether the code has that spelling too
 * @returns {Omit<Fault, "line">[]} one fault, or none
 */
export function lacking(features, isAlsoPrefixed = () => false) {
  const known = features.filter((feature) => entry(feature)?.__compat);
  if (!known.length || known.some(isDispensable)) return [];
  const has = (browser, feature) =>
    [entry(feature).__compat.support[browser]].flat().some((support) => {
      const { version_added, version_removed, prefix, alternative_name, flags } = support;
      const isSpelt = !alternative_name && (!prefix || isAlsoPrefixed(prefix));
      const reached = (version) => isAtMost(version, OLDEST[browser]);
      return isSpelt && !flags && reached(version_added) && !reached(version_removed);
    });
  const browsers = Object.keys(OLDEST).filter((name) => !known.some((one) => has(name, one)));
  return browsers.length ? [{ feature: known[0], browsers }] : [];
}

/** @param {string} feature */
function isDispensable(feature) {
  return Object.keys(DISPENSABLE).some((whole) => `${feature}.`.startsWith(`${whole}.`));
}

/** @param {string} selector */
export function lackingInSelector(selector) {
  const pseudos = selector.replace(/\[.*?\]/g, "").matchAll(/:([a-z][\w-]*)/g);
  return [...pseudos].flatMap(([, name]) => lacking([`css.selectors.${name}`]));
}

/**
 * @param {string | false | undefined} version as "16.4", "≤37" or "preview"
 * @param {string} limit
 */
function isAtMost(version, limit) {
  const number = String(version).replace("≤", "");
  return /^\d/.test(number) && number.localeCompare(limit, "en", { numeric: true }) <= 0;
}
