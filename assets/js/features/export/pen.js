/** SVG as text, and a stand-in for a canvas that writes down what is drawn on it. */

import { h } from "../../lib/dom.js";
import { contextOf } from "../../lib/surface.js";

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

/** The strokes and text of `map/strokes.js`. A layer that draws anything else makes it throw. */
export class Pen {
  /** @type {string[]} */
  marks = [];
  strokeStyle = "";
  fillStyle = "";
  lineWidth = 1;
  globalAlpha = 1;
  font = "";
  textAlign = "start";
  #dashes = "";
  #path = "";

  /** @param {string} font */
  constructor(font) {
    this.font = font;
  }

  get context() {
    return /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (this));
  }

  beginPath() {
    this.#path = "";
  }

  /** @type {CanvasPath["lineTo"]} */
  lineTo(x, y) {
    this.#path += `${this.#path ? "L" : "M"}${short(x)} ${short(y)}`;
  }

  /**
   * Always a whole circle.
   * @type {CanvasPath["arc"]}
   */
  arc(x, y, radius) {
    const half = (/** @type {number} */ by) =>
      `a${short(radius)} ${short(radius)} 0 1 0 ${short(by)} 0`;
    this.#path += `M${short(x - radius)} ${short(y)}${half(2 * radius)}${half(-2 * radius)}`;
  }

  /** @param {number[]} dashes */
  setLineDash(dashes) {
    this.#dashes = dashes.map(short).join(" ");
  }

  /** @param {Path2D} [path] */
  stroke(path) {
    if (path) throw new TypeError("A Path2D does not tell its shape.");
    const dashes = { "stroke-dasharray": this.#dashes || null };
    this.marks.push(tag("path", { d: this.#path, ...this.#outline, ...dashes }));
  }

  /** @type {CanvasText["measureText"]} */
  measureText(text) {
    ruler.font = this.font;
    return ruler.measureText(text);
  }

  /** @type {CanvasText["strokeText"]} */
  strokeText(text, x, y) {
    this.#write(text, x, y, this.#outline);
  }

  /** @type {CanvasText["fillText"]} */
  fillText(text, x, y) {
    this.#write(text, x, y, { fill: this.fillStyle });
  }

  get #outline() {
    const opacity = this.globalAlpha < 1 ? this.globalAlpha : null;
    return { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth, opacity };
  }

  /**
   * Centred on `y` by hand, since drawing programs differ over `dominant-baseline`.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Record<string, string | number | null>} paint
   */
  #write(text, x, y, paint) {
    const size = Number.parseFloat(this.font);
    const anchor = { center: "middle", right: "end" }[this.textAlign] ?? null;
    const place = { x, y: y + 0.35 * size, "font-size": size, "text-anchor": anchor };
    this.marks.push(tag("text", { ...place, ...paint }, escaped(text)));
  }
}
