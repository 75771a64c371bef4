/** A figure for a paper or a slide: the legend, the map, and a caption of its settings. */

/** @import { Plot } from "../../views/map/plot.js" */
/** @import { Shown } from "../../run/player.js" */

import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { scaleEnds } from "../../views/map/legend.js";
import { headline, settingsInWords } from "./caption.js";
import { escaped, tag, widthOf } from "./svg.js";
import { mark } from "./svg-painter.js";

/** Fonts that drawing programs have, with the same widths as one another. */
const FAMILY = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const MARGIN = 14;
const LINE = 18;
const BAR_WIDTH = 128;

/**
 * @typedef {{ width: number, draw: (x: number, y: number) => string }} Piece of a line
 *
 * @typedef {object} Figure
 * @property {string} svg
 * @property {number} width
 * @property {number} height
 * @property {number} mapTop
 */

/**
 * @param {Plot} plot
 * @param {Shown} shown
 * @param {string} map the drawing, or nothing to leave its place empty
 * @param {string} [progressText] the iteration and the cost
 * @returns {Figure}
 */
export function figure(plot, shown, map, progressText) {
  const size = plot.surface.size;
  const page = new Page(Math.round(size.width), size.unit);
  page.flow(legend(plot, shown, page), 14);
  const mapTop = Math.round(page.height);
  const box = { width: page.width, height: size.height };
  page.parts.push(
    tag("clipPath", { id: "view" }, tag("rect", box)),
    tag("g", { transform: `translate(0 ${mapTop})`, "clip-path": "url(#view)" }, map),
  );
  page.height = mapTop + size.height + 4;

  const title = page.words(headline(shown), { size: 13, weight: "bold" });
  page.flow([title, ...(progressText ? [page.words(progressText, { size: 13 })] : [])], 10);
  const settings = settingsInWords(plot.player);
  const clauses = settings.map((text, i) => `${text}${i < settings.length - 1 ? ";" : "."}`);
  page.flow(
    clauses.map((text) => page.words(text, { size: 11, colour: themeColours().muted })),
    5,
  );

  const [width, height] = [page.width, Math.ceil(page.height + (MARGIN * size.unit) / 2)];
  const root = {
    ...{ xmlns: "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" },
    ...{ width, height, viewBox: `0 0 ${width} ${height}` },
    ...{ "font-family": FAMILY, "stroke-linejoin": "round" },
  };
  const paper = tag("rect", { width, height, fill: themeColours().paper });
  const content = [tag("title", {}, escaped(headline(shown))), paper, ...page.parts];
  return { svg: tag("svg", root, content.join("\n")), width, height, mapTop };
}

/**
 * @param {Figure} figure
 * @param {number} density pixels for each of the figure's own
 */
export async function painted({ svg, width, height }, density) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = h("canvas", {
    width: Math.floor(width * density),
    height: Math.floor(height * density),
  });
  contextOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export function asPng(canvas) {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject())),
  );
}

/** Parts laid out from the top down. */
class Page {
  /** @type {string[]} */
  parts = [];

  /**
   * @param {number} width
   * @param {number} unit
   */
  constructor(width, unit) {
    this.width = width;
    this.unit = unit;
    this.height = (MARGIN * unit) / 2;
  }

  /**
   * Set pieces side by side, on as many lines as they need.
   * @param {Piece[]} pieces
   * @param {number} gap
   */
  flow(pieces, gap) {
    const [margin, line] = [MARGIN * this.unit, LINE * this.unit];
    let x = Number.POSITIVE_INFINITY;
    for (const { width, draw } of pieces) {
      if (x + width > this.width - margin) [x, this.height] = [margin, this.height + line];
      this.parts.push(draw(x, this.height - line / 2));
      x += width + gap * this.unit;
    }
  }

  /**
   * Text that is cut short if it is wider than a line.
   * @param {string} text
   * @param {{ size?: number, weight?: string, colour?: string }} [style]
   * @returns {Piece}
   */
  words(text, { size = 12, weight = "normal", colour = themeColours().text } = {}) {
    const pixels = size * this.unit;
    const measure = (/** @type {string} */ part) =>
      widthOf(part, `${weight} ${pixels}px ${FAMILY}`);
    const room = this.width - 3 * MARGIN * this.unit;
    const letters = [...text];
    const fitting = Math.floor((letters.length * room) / measure(text)) - 2;
    const shown = measure(text) > room ? `${letters.slice(0, fitting).join("")}…` : text;
    const style = { "font-size": pixels, "font-weight": weight, fill: colour };
    const draw = (/** @type {number} */ x, /** @type {number} */ y) =>
      tag("text", { x, y: y + 0.35 * pixels, ...style }, escaped(shown));
    return { width: measure(shown), draw };
  }
}

/**
 * @param {Plot} plot
 * @param {Shown} shown
 * @param {Page} page
 * @returns {Piece[]}
 */
function legend({ player }, { scene: { data } }, page) {
  const { swatches, classes, scale } = player.colouring.paint();
  const heading = (/** @type {string} */ text) =>
    text ? [page.words(text, { colour: themeColours().muted })] : [];
  if (scale) return [...heading(scale.title), colourBar(scaleEnds(scale), page)];
  if (!classes) return [];
  const others = data.classes.length - classes.length;
  const names = classes.map((label) => data.classes[label]);
  if (others) names.push(say("{count} more", { count: others }));
  const keys = names.map((name, i) => {
    const [words, indent] = [page.words(name), 14 * page.unit];
    /** @type {Piece["draw"]} */
    const draw = (x, y) =>
      mark(swatches[i], x + 5 * page.unit, y, 4.2 * page.unit) + words.draw(x + indent, y);
    return { width: indent + words.width, draw };
  });
  return [...heading(data.colourName), ...keys];
}

/**
 * @param {string[]} ends
 * @param {Page} page
 * @returns {Piece}
 */
function colourBar(ends, page) {
  const [low, high] = ends.map((end) => page.words(end));
  const [width, height, gap] = [BAR_WIDTH, 9, 5].map((length) => length * page.unit);
  const { shades } = themeColours();
  const stops = shades.map((colour, i) =>
    tag("stop", { offset: i / (shades.length - 1), "stop-color": colour }),
  );
  /** @type {Piece["draw"]} */
  const draw = (x, y) => {
    const left = x + low.width + gap;
    const bar = tag("rect", { x: left, y: y - height / 2, width, height, fill: "url(#shades)" });
    const gradient = tag("linearGradient", { id: "shades" }, stops.join(""));
    return [gradient, low.draw(x, y), bar, high.draw(left + width + gap, y)].join("");
  };
  return { width: low.width + width + high.width + 2 * gap, draw };
}
