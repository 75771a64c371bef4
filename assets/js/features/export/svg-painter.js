/** The `Painter` of exported figures, which writes a plot as SVG. */

/** @import { Painter, Place, Stroke } from "../../views/map/painter.js" */
/** @import { Plot } from "../../views/map/plot.js" */
/** @import { Surface } from "../../lib/surface.js" */
/** @import { Swatch } from "../../run/colouring.js" */

import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { dotSide, forEachMark, MAX_SHAPES, outline, RIM, radiiOf } from "../../views/map/marks.js";
import { HALO_WIDTH } from "../../views/map/painter.js";
import { escaped, short, tag, widthOf } from "./svg.js";

/** Pixels of a picture for each one of the screen: about 300 to the inch on a page. */
export const PRINT_DENSITY = 3;
const ANCHORS = { left: null, center: "middle", right: "end" };

/**
 * A plot as SVG elements, just as the screen has it.
 * @param {Plot} plot
 */
export function plotAsSvg(plot) {
  const painter = new SvgPainter(plot.surface);
  plot.drawWith(painter);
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
  #surface;

  /** @param {Surface} surface gives the size and the font */
  constructor(surface) {
    this.#surface = surface;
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
    const pixels = size * this.#surface.size.unit;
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
    return widthOf(text, this.#surface.font(size));
  }

  /** @type {Painter["marks"]} */
  marks(marks) {
    const { screen, count, radius, paint } = marks;
    const { width, height } = this.#surface.size;
    const radii = radiiOf(marks);
    const areDots = count > MAX_SHAPES;
    const r = dotSide(radius) / Math.sqrt(Math.PI); // a disc with the area of the screen's square
    /** @type {string[]} */
    const points = [];
    forEachMark(marks, (i, level, opacity) => {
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
    this.#add("g", { id: "points", ...(areDots ? {} : rim) }, points.join("\n"));
  }

  /** @type {Painter["bitmap"]} */
  bitmap(draw) {
    const { width, height } = this.#surface.size;
    const canvas = h("canvas", { width: width * PRINT_DENSITY, height: height * PRINT_DENSITY });
    const context = contextOf(canvas);
    context.scale(PRINT_DENSITY, PRINT_DENSITY);
    draw(context);
    this.#add("image", { width, height, "xlink:href": canvas.toDataURL() });
  }

  /** @type {Painter["backdrop"]} */
  backdrop(backdrop, edge, opacityBelow) {
    const painter = new SvgPainter(this.#surface);
    if (backdrop.steps()) backdrop.draw(painter, 0, backdrop.steps());
    const above = tag("rect", { width: this.#surface.size.width, height: edge });
    this.#add("clipPath", { id: "above" }, above);
    this.#add("g", { opacity: opacityBelow }, tag("g", { id: "backdrop" }, painter.markup));
    this.#add("use", { "xlink:href": "#backdrop", "clip-path": "url(#above)" });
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
