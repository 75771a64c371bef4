/** A figure for a paper or a slide: a title, the legend, one map or several, and a caption. */

/** @import { Plot } from "../../views/map/plot.js" */
/** @import { Box } from "./svg-painter.js" */

import { themeColours } from "../../lib/surface.js";
import { Block } from "./block.js";
import { addLegend } from "./legend.js";
import { shareOneLegend } from "./shared-legend.js";
import { escaped, FAMILY, short, tag } from "./svg.js";
import { PRINT_DENSITY, plotAsSvg } from "./svg-painter.js";

/**
 * @typedef {object} Subject what a figure shows
 * @property {{ plot: Plot, title: string }[]} maps
 * @property {string} headline names the data. No option leaves it out, since it says "Shuffled".
 * @property {string} progress
 * @property {string[]} settings
 *
 * @typedef {object} FigureOptions
 * @property {string} [title]
 * @property {{ width: number, height: number } | null} [size] in pixels; without it, the maps decide
 * @property {boolean} [isTransparent]
 * @property {boolean} [hasSettings]
 *
 * @typedef {object} Figure
 * @property {string} svg
 * @property {number} width in its own units, in which text has its size on the screen
 * @property {number} height
 * @property {number} density pixels for each unit
 * @property {number} mapTop
 */

/** An iPhone's canvas holds no more than 4,096 × 4,096 pixels. */
export const SIDE = { low: 200, high: 4096 };
const PADDING = 7;
/** The room that a map is drawn for, alone or among others. A larger figure magnifies it. */
const USUAL_BOX = {
  alone: { width: 720, height: 560, unit: 1 },
  amongOthers: { width: 380, height: 330, unit: 1 },
};
/** Text shrinks until the maps have this share of the height. */
const MIN_SHARE_FOR_MAPS = 0.55;

/**
 * @param {Subject} subject
 * @param {FigureOptions} [options]
 * @param {typeof plotAsSvg} [draw]
 * @returns {Figure}
 */
export function figure(subject, options = {}, draw = plotAsSvg) {
  const layout = layOut(subject, options);
  const { width, height, density, box, top, heads, caption, columns, headHeight } = layout;
  const padding = PADDING * box.unit;
  const gridTop = padding + top.height;
  const maps = subject.maps.flatMap(({ plot }, i) => {
    const x = short((i % columns) * box.width);
    const y = short(gridTop + Math.floor(i / columns) * (headHeight + box.height));
    const place = { transform: `translate(${x} ${short(y + headHeight)})` };
    const markup = draw(plot, box, { density, idEnding: i ? `-${i + 1}` : "" });
    return [heads[i].at(x, y), tag("g", { ...place, "clip-path": "url(#view)" }, markup)];
  });
  const content = [
    tag("title", {}, escaped(options.title || subject.headline)),
    !options.isTransparent && tag("rect", { width, height, fill: themeColours().paper }),
    tag("clipPath", { id: "view" }, tag("rect", { width: box.width, height: box.height })),
    top.at(0, padding),
    ...maps,
    caption.at(0, short(height - padding - caption.height)),
  ];
  // Vectors need no extra pixels, so without a size they open as large as on the screen.
  const size = options.size ?? { width, height };
  const root = {
    ...{ xmlns: "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink" },
    ...{ ...size, viewBox: `0 0 ${short(width)} ${short(height)}` },
    ...{ "font-family": FAMILY, "stroke-linejoin": "round" },
  };
  const svg = tag("svg", root, content.filter(Boolean).join("\n"));
  return { svg, width, height, density, mapTop: gridTop + headHeight };
}

/** @param {Pick<Figure, "width" | "height" | "density">} figure */
export function inPixels({ width, height, density }) {
  return { width: Math.round(width * density), height: Math.round(height * density) };
}

/**
 * @param {Subject} subject
 * @param {FigureOptions} options
 */
export function layOut(subject, options) {
  return options.size ? fitted(subject, options, options.size) : natural(subject, options);
}

/**
 * A lone map keeps the box that it has on the screen, and the figure is as tall as that needs.
 * @param {Subject} subject
 * @param {FigureOptions} options
 */
function natural(subject, options) {
  const { surface } = subject.maps[0].plot;
  const count = subject.maps.length;
  /** @type {Box} */
  const box = count === 1 && surface.isVisible ? surface.size : usualBox(count);
  const columns = count === 4 ? 2 : Math.min(count, 3);
  const width = columns * box.width;
  const text = textOf(subject, options, { width, columns, unit: box.unit });
  const height = Math.ceil(text.textHeight + Math.ceil(count / columns) * box.height);
  const density = Math.min(PRINT_DENSITY, SIDE.high / Math.max(width, height));
  return { ...text, width, height, density, columns, box };
}

/**
 * The maps fill what the text leaves of a given size. Text and marks grow with a large figure, so
 * that twice the pixels give the same picture, but a small one keeps them readable.
 * @param {Subject} subject
 * @param {FigureOptions} options
 * @param {{ width: number, height: number }} size
 */
function fitted(subject, options, size) {
  const count = subject.maps.length;
  const side = (/** @type {number} */ columns) =>
    Math.min(size.width / columns, size.height / Math.ceil(count / columns));
  const [columns] = subject.maps.map((_, i) => i + 1).sort((a, b) => side(b) - side(a));
  const rows = Math.ceil(count / columns);
  const usual = usualBox(count);
  const growth = Math.sqrt((size.width * size.height) / (count * usual.width * usual.height));
  for (let density = Math.max(1, growth); ; density *= 0.9) {
    const [width, height] = [size.width / density, size.height / density];
    const text = textOf(subject, options, { width, columns, unit: 1 });
    const left = height - text.textHeight;
    if (left < MIN_SHARE_FOR_MAPS * height) continue;
    const box = { width: width / columns, height: left / rows, unit: 1 };
    return { ...text, width, height, density, columns, box };
  }
}

/** @param {number} count of maps */
function usualBox(count) {
  return count === 1 ? USUAL_BOX.alone : USUAL_BOX.amongOthers;
}

/**
 * All that is not a map: the blocks above and below them, and one at the head of each.
 * @param {Subject} subject
 * @param {FigureOptions} options
 * @param {{ width: number, columns: number, unit: number }} frame
 */
function textOf(subject, { title = "", hasSettings = true }, { width, columns, unit }) {
  const paints = subject.maps.map(({ plot }) => plot.player.colouring.paint());
  const hasOneLegend = shareOneLegend(paints);
  const top = new Block(width, unit);
  top.paragraph(title, { size: 18, weight: "bold" });
  if (hasOneLegend) addLegend(top, paints[0]);

  const heads = subject.maps.map((map, i) => {
    const head = new Block(width / columns, unit);
    if (map.title) head.height = 10 * unit;
    head.paragraph(map.title, { size: 13, weight: "bold" });
    if (!hasOneLegend) addLegend(head, paints[i]);
    return head;
  });
  const caption = captionOf(subject, hasSettings, new Block(width, unit));
  const headHeight = Math.max(...heads.map(({ height }) => height));
  const rows = Math.ceil(heads.length / columns);
  const textHeight = 2 * PADDING * unit + top.height + rows * headHeight + caption.height;
  return { top, heads, caption, headHeight, textHeight };
}

/**
 * @param {Subject} subject
 * @param {boolean} hasSettings
 * @param {Block} block
 */
function captionOf({ headline, progress, settings }, hasSettings, block) {
  block.height = 4 * block.unit;
  const facts = [block.words(headline, { size: 13, weight: "bold" })];
  block.flow(progress ? [...facts, block.words(progress, { size: 13 })] : facts, 10);
  if (!hasSettings) return block;
  const style = { size: 11, colour: themeColours().muted };
  const clause = (/** @type {string} */ text, /** @type {number} */ i) =>
    block.words(`${text}${i < settings.length - 1 ? ";" : "."}`, style);
  block.flow(settings.map(clause), 5);
  return block;
}
