/** The `Painter` of exported figures, which writes a plot as SVG. */

/** @import { Painter, Place, Stroke } from "../../views/map/painter.js" */
/** @import { Plot } from "../../views/map/plot.js" */
/** @import { Swatch } from "../../run/colouring.js" */

import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { dotSide, forEachMark, MAX_SHAPES, outline, RIM, radiiOf } from "../../views/map/marks.js";
import { HALO_WIDTH } from "../../views/map/painter.js";
import { escaped, FAMILY, short, tag, widthOf } from "./svg.js";

/** Pixels of a picture for each one of the screen: about 300 to the inch on a page. */
export const PRINT_DENSITY = 3;
const ANCHORS = { left: null, center: "middle", right: "end" };

/**
 * @typedef {{ width: number, height: number, unit: number }} Box
 *
 * @typedef {object} Drawing
 * @property {number} density pixels for each unit, in what has no vector form
 * @property {string} idEnding keeps its ids apart from those of the figure's other maps
 * @property {number} [maxPoints] a preview draws no more
 */

/**
 * A plot as SVG elements, laid out for a box of the figure's own.
 * @param {Plot} plot
 * @param {Box} box
 * @param {Drawing} drawing
 */
export function plotAsSvg(plot, box, drawing) {
  const painter = new SvgPainter(box, drawing);
  plot.drawSized(painter, box);
  return painter.markup;
}

/**
 * One point's shape.
 * @param {Swatch} swatch
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} [opacity]
 */
export function mark({ colour, shape }, x, y, radius, opacity = 1) {
  const transform = `translate(${short(x)} ${short(y)}) scale(${short(radius)})`;
  return tag("path", { d: outline(shape), transform, fill: colour, ...translucent(opacity) });
}

/** @implements {Painter} */
class SvgPainter {
  /** @type {string[]} */
  #elements = [];
  #box;
  #drawing;

  /**
   * @param {Box} box
   * @param {Drawing} drawing
   */
  constructor(box, drawing) {
    this.#box = box;
    this.#drawing = drawing;
  }

  get markup() {
    return this.#elements.join("\n");
  }

  /** @type {Painter["lines"]} */
  lines(lines, stroke) {
    if (lines.length) this.#add("path", { d: lines.map(pathOf).join(""), ...stroked(stroke) });
  }

  /** @type {Painter["ring"]} */
  ring(centre, radius, stroke) {
    this.#add("circle", { cx: centre[0], cy: centre[1], r: radius, ...stroked(stroke) });
  }

  /** @type {Painter["polygon"]} */
  polygon(corners, colour, opacity = 1) {
    const fill = { fill: colour, "fill-rule": "evenodd", ...translucent(opacity) };
    this.#add("path", { d: `${pathOf(corners)}z`, ...fill });
  }

  /** @type {Painter["text"]} */
  text(text, place, { colour, size, align = "left" }) {
    const pixels = size * this.#box.unit;
    // Centred by hand, since drawing programs differ over `dominant-baseline`.
    const at = { x: place[0], y: place[1] + 0.35 * pixels };
    const font = { "font-size": pixels, "text-anchor": ANCHORS[align] };
    const halo = stroked({ colour: themeColours().paper, width: HALO_WIDTH });
    for (const paint of [halo, { fill: colour }]) {
      this.#add("text", { ...at, ...font, ...paint }, escaped(text));
    }
  }

  /** @type {Painter["textWidth"]} */
  textWidth(text, size) {
    return widthOf(text, `${size * this.#box.unit}px ${FAMILY}`);
  }

  /** @type {Painter["marks"]} */
  marks(marks) {
    const { screen, count, radius, paint } = marks;
    const { width, height } = this.#box;
    const radii = radiiOf(marks);
    const areDots = count > MAX_SHAPES;
    const r = dotSide(radius) / Math.sqrt(Math.PI); // a disc with the area of the screen's square
    /** @type {string[]} */
    const points = [];
    const every = Math.ceil(count / (this.#drawing.maxPoints ?? count));
    forEachMark(marks, (i, level, opacity) => {
      if (i % every) return;
      const [x, y, swatch] = [screen[3 * i], screen[3 * i + 1], paint.swatches[paint.swatchOf[i]]];
      if (!(x > -radius && y > -radius && x < width + radius && y < height + radius)) return;
      points.push(
        areDots
          ? tag("circle", { cx: x, cy: y, r, fill: swatch.colour, ...translucent(opacity) })
          : mark(swatch, x, y, radii[level], opacity),
      );
    });
    const rim = {
      ...{ stroke: themeColours().paper, "stroke-width": RIM.width },
      ...{ "stroke-opacity": RIM.opacity, "paint-order": "stroke" },
    };
    this.#add("g", { id: this.#id("points"), ...(areDots ? {} : rim) }, points.join("\n"));
  }

  /** @type {Painter["bitmap"]} */
  bitmap(draw) {
    const { width, height } = this.#box;
    const { density } = this.#drawing;
    const canvas = h("canvas", { width: width * density, height: height * density });
    const context = contextOf(canvas);
    context.scale(density, density);
    draw(context);
    this.#add("image", { width, height, "xlink:href": canvas.toDataURL() });
  }

  /** @type {Painter["backdrop"]} */
  backdrop(backdrop, edge, opacityBelow) {
    const painter = new SvgPainter(this.#box, this.#drawing);
    if (backdrop.steps()) backdrop.draw(painter, 0, backdrop.steps());
    const above = tag("rect", { width: this.#box.width, height: edge });
    const [clip, id] = [this.#id("above"), this.#id("backdrop")];
    this.#add("clipPath", { id: clip }, above);
    this.#add("g", { opacity: opacityBelow }, tag("g", { id }, painter.markup));
    this.#add("use", { "xlink:href": `#${id}`, "clip-path": `url(#${clip})` });
  }

  /** @param {string} name */
  #id(name) {
    return name + this.#drawing.idEnding;
  }

  /** @param {Parameters<typeof tag>} element */
  #add(...element) {
    this.#elements.push(tag(...element));
  }
}

/** @param {Place[]} places */
function pathOf(places) {
  return `M${places.map((place) => `${short(place[0])} ${short(place[1])}`).join("L")}`;
}

/** @param {Stroke} stroke */
function stroked({ colour, width, dashes = [], opacity = 1 }) {
  const pattern = { "stroke-dasharray": dashes.map(short).join(" ") || null };
  return {
    fill: "none",
    stroke: colour,
    "stroke-width": width,
    ...pattern,
    ...translucent(opacity),
  };
}

/** @param {number} opacity */
function translucent(opacity) {
  return { opacity: opacity < 1 ? opacity : null };
}
