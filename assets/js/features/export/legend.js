/** A figure's legend: the colouring's name, its scale, and a key for each class and for gaps. */

/** @import { Key, Paint, Scale } from "../../run/paint.js" */
/** @import { Block, Piece } from "./block.js" */

import { uniqueId } from "../../lib/dom.js";
import { themeColours } from "../../lib/surface.js";
import { scaleEnds } from "../../views/map/legend.js";
import { tag } from "./svg.js";
import { mark } from "./svg-painter.js";

const BAR_WIDTH = 128;

/**
 * @param {Block} block
 * @param {Paint} paint
 */
export function addLegend(block, { column, scale, keys = [] }) {
  const heading = [column?.title, column?.meaning].flatMap((text) =>
    text ? block.words(text, { colour: themeColours().muted }) : [],
  );
  const bar = scale ? [colourBar(scale, block)] : [];
  block.flow([...heading, ...bar, ...keys.map((key) => keyOf(key, block))], 14);
}

/**
 * @param {Key} key
 * @param {Block} block
 * @returns {Piece}
 */
function keyOf({ name, swatch }, block) {
  const { unit, room } = block;
  const indent = 14 * unit;
  const words = block.words(name, { maxWidth: room - indent });
  return {
    width: indent + words.width,
    draw: (x, y) => mark(swatch, x + 5 * unit, y, 4.2 * unit) + words.draw(x + indent, y),
  };
}

/**
 * @param {Scale} scale
 * @param {Block} block
 * @returns {Piece}
 */
function colourBar(scale, block) {
  const [low, high] = scaleEnds(scale).map((end) => block.words(end));
  const [height, gap] = [9 * block.unit, 5 * block.unit];
  const ends = low.width + high.width + 2 * gap;
  const width = Math.max(height, Math.min(BAR_WIDTH * block.unit, block.room - ends));
  const stops = scale.colours.map((colour, i) =>
    tag("stop", { offset: i / (scale.colours.length - 1), "stop-color": colour }),
  );
  /** @type {Piece["draw"]} */
  const draw = (x, y) => {
    const [id, left] = [uniqueId(), x + low.width + gap];
    const bar = tag("rect", { x: left, y: y - height / 2, width, height, fill: `url(#${id})` });
    const gradient = tag("linearGradient", { id }, stops.join(""));
    return [gradient, low.draw(x, y), bar, high.draw(left + width + gap, y)].join("");
  };
  return { width: ends + width, draw };
}
