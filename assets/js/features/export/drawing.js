/** The map as SVG, just where the screen has each point. */

/** @import { Layer, Plot } from "../../views/map/plot.js" */
/** @import { Swatch } from "../../run/colouring.js" */

import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { FADED_ALPHA, MAX_SHAPES, outline } from "../../views/map/marks.js";
import { drawTimeAxis, FUTURE_ALPHA, rowOf } from "../../views/map/paths.js";
import { line } from "../../views/map/strokes.js";
import { Pen, short, tag } from "./pen.js";

/** Pixels of a picture for each one of the screen: about 300 to the inch on a page. */
export const PRINT_DENSITY = 3;
const MAX_PATHS = 600;
const MAX_JOINTS = 150;

/** @param {Plot} plot */
export function drawing(plot) {
  const under = plot.dims === 1 ? [history(plot)] : plot.under.map((layer) => traced(layer, plot));
  const isHidden = plot.over.some((layer) => layer.hidesPoints?.());
  const over = plot.over.map((layer) => traced(layer, plot));
  return [...under, isHidden ? "" : points(plot), ...over].join("");
}

/**
 * @param {Swatch} swatch
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number | null} [opacity]
 */
export function mark({ colour, shape }, x, y, radius, opacity = null) {
  const transform = `translate(${short(x)} ${short(y)}) scale(${short(radius)})`;
  return tag("path", { d: outline(shape), transform, fill: colour, opacity });
}

/** @param {Plot} plot */
function points({ player, screen, count, dims, radius, surface }) {
  const { swatches, swatchOf } = player.colouring.paint();
  const faded = player.colouring.faded();
  const { width, height } = surface.size;
  const depth = (/** @type {number} */ i) => (dims === 3 ? screen[3 * i + 2] : 0);
  const farFirst = [...swatchOf.keys()].sort((i, j) => depth(i) - depth(j));
  const [behind, before] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  for (const [rank, i] of farFirst.entries()) {
    const [x, y, swatch] = [screen[3 * i], screen[3 * i + 1], swatches[swatchOf[i]]];
    if (!(x > -radius && y > -radius && x < width + radius && y < height + radius)) continue;
    const size = dims === 3 ? radius * (0.7 + (0.5 * rank) / count) : radius;
    const opacity = faded?.[i] ? FADED_ALPHA : null;
    (opacity ? behind : before).push(
      count > MAX_SHAPES
        ? tag("circle", { cx: x, cy: y, r: Math.max(0.5, size), fill: swatch.colour, opacity })
        : mark(swatch, x, y, size, opacity),
    );
  }
  const rim = { stroke: themeColours().paper, "stroke-width": 0.15, "stroke-opacity": 0.7 };
  return tag(
    "g",
    { id: "points", ...(count > MAX_SHAPES ? {} : rim) },
    [...behind, ...before].join("\n"),
  );
}

/**
 * A layer as strokes and text, or as a picture if it needs more, as images and trails do.
 * @param {Layer} layer
 * @param {Plot} plot
 */
function traced(layer, plot) {
  const font = plot.surface.font(12);
  try {
    const pen = new Pen(font);
    layer.draw(pen.context, plot);
    return pen.marks.join("\n");
  } catch {
    const { width, height } = plot.surface.size;
    const canvas = h("canvas", { width: width * PRINT_DENSITY, height: height * PRINT_DENSITY });
    const context = Object.assign(contextOf(canvas), { font });
    context.scale(PRINT_DENSITY, PRINT_DENSITY);
    layer.draw(context, plot);
    return tag("image", { width, height, "xlink:href": canvas.toDataURL() });
  }
}

/**
 * The paths of a 1-D run, which the screen keeps only as pixels.
 * @param {Plot} plot
 */
function history(plot) {
  const { shown, colouring } = plot.player;
  if (!shown) return "";
  const { run, scene, frame } = shown;
  const { width, unit } = plot.surface.size;
  const pen = new Pen(plot.surface.font(12));
  drawTimeAxis(pen.context, plot, scene.iterations);

  const joints = evenly(run.frames, MAX_JOINTS);
  const past = [...joints.filter(({ iteration }) => iteration < frame.iteration), frame];
  const future = [frame, ...joints.filter(({ iteration }) => iteration > frame.iteration)];
  const { swatches, swatchOf } = colouring.ofData();
  const followed = evenly(
    [...swatchOf.keys()].filter((i) => !colouring.faded()?.[i]),
    MAX_PATHS,
  );
  const strength = Math.min(0.8, 7 / Math.sqrt(followed.length));
  for (const frames of [future, past].filter(({ length }) => length > 1)) {
    const rows = frames.map((joint) => rowOf(joint, scene.iterations, plot));
    pen.globalAlpha = frames === past ? strength : strength * FUTURE_ALPHA;
    for (const i of followed) {
      const places = rows.map((row) => row.subarray(3 * i, 3 * i + 2));
      line(pen.context, places, swatches[swatchOf[i]].colour, unit);
    }
  }
  pen.globalAlpha = 1;
  line(
    pen.context,
    [0, width].map((x) => [x, plot.at(0)[1]]),
    themeColours().muted,
    unit,
  );
  return pen.marks.join("\n");
}

/**
 * Up to `most` items at even steps, the first and last among them.
 * @template Item
 * @param {Item[]} items
 * @param {number} most
 */
export function evenly(items, most) {
  if (items.length <= most) return items;
  return Array.from(
    { length: most },
    (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))],
  );
}
