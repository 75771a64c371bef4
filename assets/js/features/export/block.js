/** Lines of a figure's text and legend, set from the top down as SVG. */

import { themeColours } from "../../lib/surface.js";
import { escaped, FAMILY, tag, widthOf } from "./svg.js";

const MARGIN = 14;
const LINE = 18;
const USUAL_SIZE = 12;

/**
 * @typedef {{ width: number, draw: (x: number, y: number) => string }} Piece of a line
 * @typedef {{ size?: number, weight?: string, colour?: string, maxWidth?: number }} Style
 */

export class Block {
  height = 0;
  /** @type {string[]} */
  #parts = [];

  /**
   * @param {number} width
   * @param {number} unit 1 at the usual type size
   */
  constructor(width, unit) {
    this.width = width;
    this.unit = unit;
    this.room = width - 2 * MARGIN * unit;
  }

  /**
   * The block's markup, with its top left corner at a place.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    return this.height
      ? tag("g", { transform: `translate(${x} ${y})` }, this.#parts.join("\n"))
      : "";
  }

  /**
   * Set pieces side by side, on as many lines as they need.
   * @param {Piece[]} pieces
   * @param {number} gap
   */
  flow(pieces, gap, lineHeight = LINE) {
    const line = lineHeight * this.unit;
    let x = Number.POSITIVE_INFINITY;
    for (const { width, draw } of pieces) {
      if (x + width > this.room) [x, this.height] = [0, this.height + line];
      this.#parts.push(draw(MARGIN * this.unit + x, this.height - line / 2));
      x += width + gap * this.unit;
    }
  }

  /**
   * Text broken into lines at its spaces. Each line is one element, so that it is easy to edit.
   * @param {string} text
   * @param {Style} style
   */
  paragraph(text, style) {
    const fits = (/** @type {string} */ line) => this.#measure(line, style) <= this.room;
    /** @type {string[]} */
    const lines = [];
    for (const word of text.split(/\s+/).filter(Boolean)) {
      if (lines.length && fits(`${lines.at(-1)} ${word}`)) lines[lines.length - 1] += ` ${word}`;
      else lines.push(word);
    }
    const lineHeight = Math.max(LINE, 1.4 * (style.size ?? USUAL_SIZE));
    for (const line of lines) this.flow([this.words(line, style)], 0, lineHeight);
  }

  /**
   * Text that is cut short if it is wider than a line.
   * @param {string} text
   * @param {Style} [style]
   * @returns {Piece}
   */
  words(text, style = {}) {
    const { size = USUAL_SIZE, weight = "normal", colour = themeColours().text } = style;
    const [width, room] = [this.#measure(text, style), style.maxWidth ?? this.room];
    const letters = [...text];
    const fitting = Math.max(1, Math.floor((letters.length * room) / width) - 2);
    const shown = width > room ? `${letters.slice(0, fitting).join("")}…` : text;
    const pixels = size * this.unit;
    const font = { "font-size": pixels, "font-weight": weight, fill: colour };
    const draw = (/** @type {number} */ x, /** @type {number} */ y) =>
      tag("text", { x, y: y + 0.35 * pixels, ...font }, escaped(shown));
    return { width: this.#measure(shown, style), draw };
  }

  /**
   * @param {string} text
   * @param {Style} style
   */
  #measure(text, { size = USUAL_SIZE, weight = "normal" }) {
    return widthOf(text, `${weight} ${size * this.unit}px ${FAMILY}`);
  }
}
