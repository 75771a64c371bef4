/** Writing SVG as text. */

import { h } from "../../lib/dom.js";
import { contextOf } from "../../lib/surface.js";

/** Fonts that drawing programs have, with the same widths as one another. */
export const FAMILY = "Helvetica, Arial, 'Liberation Sans', sans-serif";

const ruler = contextOf(h("canvas"));

/**
 * @param {string} name
 * @param {Record<string, string | number | null>} attributes
 * @param {string} [content] markup: pass a user's text through `escaped` first
 */
export function tag(name, attributes, content = "") {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== null)
    .map(
      ([key, value]) =>
        ` ${key}="${typeof value === "number" ? short(value) : escaped(String(value))}"`,
    );
  return `<${name}${written.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

/** @param {string} text */
export function escaped(text) {
  // XML cannot hold control characters or half a surrogate pair, even as references.
  const allowed = text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
  return allowed.replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** @param {number} value */
export function short(value) {
  return Math.round(value * 100) / 100;
}

/**
 * @param {string} text
 * @param {string} font
 */
export function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** @param {string} svg */
export function asSvgFile(svg) {
  return new Blob([svg], { type: "image/svg+xml" });
}
