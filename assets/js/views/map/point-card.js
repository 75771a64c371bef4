/** How one point is named and pictured. */

/** @import { Player } from "../../run/player.js" */
/** @import { Data } from "../../run/types.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { contextOf } from "../../lib/surface.js";
import { format, rounded, say } from "../../lib/translation.js";
import { swatchIcon } from "./marks.js";

/**
 * @param {Data} data
 * @param {number} index
 */
export function pointName(data, index) {
  return data.names?.[index] || say("Point {number}", { number: String(index + 1) });
}

/**
 * A point's image, name and the value that colours it, side by side.
 * @param {Player} player
 * @param {Data} data
 * @param {number} index
 * @param {AbortSignal} [signal] until it fires, the card follows the colours
 */
export function pointCard(player, data, index, signal) {
  const { colouring } = player;
  const text = h("div");
  const write = () => {
    const { swatches, swatchOf, column } = colouring.paint();
    const [own, named] = [colouring.own(), colouring.namedGroups()];
    const isNamed = named && named.labels[index] !== named.blank && colouring.colour !== "names";
    fill(
      text,
      h("strong", {}, pointName(data, index)),
      column && h("div", {}, swatchIcon(swatches[swatchOf[index]]), titledValue(column, index)),
      own && own !== column && h("div", {}, titledValue(own, index)),
      isNamed && h("div", {}, titledValue(named, index)),
    );
  };
  write();
  const isCurrent = () => player.shown?.scene.data === data;
  const colours = () => [colouring.paint(), colouring.namedGroups()];
  if (signal) watch(signal, colours, () => isCurrent() && write());
  const image =
    data.imageShape && player.source.answers.images && picture(player, data.imageShape, index);
  return h("div", { class: "point-card" }, image, text);
}

/**
 * @param {import("../../run/columns.js").Column} column
 * @param {number} index
 */
function titledValue({ title, classes, labels, values, isScore }, index) {
  const number = values?.[index] ?? Number.NaN;
  const spelt = isScore
    ? format(number, { style: "percent" })
    : rounded(number, Number.isInteger(number) ? 6 : 4);
  const value = labels ? classes?.[labels[index]] : Number.isFinite(number) && spelt;
  return [title, value || say("(blank)")].filter(Boolean).join(": ");
}

/**
 * @param {Player} player
 * @param {[number, number]} shape
 * @param {number} index
 */
function picture(player, shape, index) {
  const canvas = imageCanvas(shape);
  player
    .ask((answers, query) => answers.images?.(query, index))
    .then((answer) => answer && paintImage(canvas, answer.pixels));
  return canvas;
}

/** @param {[number, number]} shape */
export function imageCanvas([height, width]) {
  return h("canvas", { width, height, role: "img", "aria-label": say("Its image") });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Uint8Array} pixels the ink of this image, and perhaps of others after it
 */
export function paintImage(canvas, pixels) {
  const image = new ImageData(canvas.width, canvas.height);
  for (let i = 0; 4 * i < image.data.length; i++) image.data[4 * i + 3] = pixels[i];
  contextOf(canvas).putImageData(image, 0, 0);
}
