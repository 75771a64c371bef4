/** The points themselves: shapes while there are few, single pixels when there are many. */

/** @import { Paint, Swatch } from "../../run/colouring.js" */
/** @import { Plot } from "./plot.js" */

import { pixel } from "../../lib/colours.js";
import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { press, stampOf } from "./stamps.js";

export const MAX_SHAPES = 6000;
export const FADED_ALPHA = 0.13;

/** Outlines of about equal weight, around a circle of radius 1. */
const OUTLINES = [
  "M1 0A1 1 0 1 0 -1 0A1 1 0 1 0 1 0z",
  "M-.88-.88h1.76v1.76h-1.76z",
  "M0-1.3L1.22.88H-1.22z",
  "M0-1.25L1.25 0 0 1.25-1.25 0z",
  "M0 1.3L1.22-.88H-1.22z",
];
/** In space, nearer points are larger. */
const SIZES_BY_DEPTH = [0.72, 0.8, 0.88, 0.96, 1.04, 1.12, 1.2];

/** @param {number} shape */
export function outline(shape) {
  return OUTLINES[shape];
}

/**
 * A swatch as an element, for legends and cards.
 * @param {Swatch} swatch
 */
export function swatchIcon({ colour, shape }) {
  const mark = h("span", { class: "swatch" });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.3 -1.3 2.6 2.6"><path d="${outline(shape)}"/></svg>`;
  mark.style.background = colour;
  mark.style.maskImage = `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
  return mark;
}

/**
 * A radius that suits the crowd and the room it has.
 * @param {number} points
 * @param {{ width: number, height: number, unit: number }} size
 * @param {number} zoom
 */
export function markRadius(points, { width, height, unit }, zoom) {
  const room = (Math.min(width, height) / Math.sqrt(unit) / 600) ** 0.5;
  const radius = 21 * points ** -0.29 * Math.min(room, 1.2) * Math.max(1, zoom) ** 0.3;
  return Math.round(4 * unit * Math.min(radius, 8)) / 4;
}

export class Marks {
  #layer = h("canvas");
  #pixels = new ImageData(1, 1);

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Plot} plot
   * @param {Paint} paint
   * @param {Uint8Array | null} faded
   */
  draw(context, plot, paint, faded) {
    if (plot.count > MAX_SHAPES) this.#drawPixels(context, plot, paint, faded);
    else this.#drawShapes(context, plot, paint, faded);
  }

  /** @type {Marks["draw"]} */
  #drawShapes(context, { screen, radius, dims, surface }, { swatches, swatchOf }, faded) {
    const { ratio } = surface.size;
    const [{ width, height }, words] = [surface.canvas, this.#wipe(surface.canvas)];
    const image = { words, width, height };
    const stamps = (dims === 3 ? SIZES_BY_DEPTH : [1]).map((size) =>
      swatches.map((s) =>
        stampOf(outline(s.shape), radius * ratio * size, s.colour, themeColours().paper),
      ),
    );
    const order = new Uint32Array(swatchOf.length).map((_, i) => i);
    if (dims === 3) order.sort((i, j) => screen[3 * i + 2] - screen[3 * j + 2]);
    for (const wantsFaded of faded ? [1, 0] : [0]) {
      const opacity = wantsFaded ? FADED_ALPHA : 1;
      for (let rank = 0; rank < order.length; rank++) {
        const i = order[rank];
        if (faded && faded[i] !== wantsFaded) continue;
        const stamp = stamps[Math.floor((stamps.length * rank) / order.length)][swatchOf[i]];
        press(image, stamp, screen[3 * i] * ratio, screen[3 * i + 1] * ratio, opacity);
      }
    }
    context.resetTransform();
    this.#lay(context);
  }

  /**
   * Blank pixels to draw in.
   * @param {{ width: number, height: number }} size
   */
  #wipe({ width, height }) {
    if (this.#pixels.width !== width || this.#pixels.height !== height) {
      this.#pixels = new ImageData(width, height);
      Object.assign(this.#layer, { width, height });
    }
    return new Uint32Array(this.#pixels.data.buffer).fill(0);
  }

  /** @param {CanvasRenderingContext2D} context */
  #lay(context) {
    contextOf(this.#layer).putImageData(this.#pixels, 0, 0);
    context.drawImage(this.#layer, 0, 0);
  }

  /** @type {Marks["draw"]} */
  #drawPixels(context, { screen, radius, count, dims, surface }, { swatches, swatchOf }, faded) {
    const [width, height] = [Math.ceil(surface.size.width), Math.ceil(surface.size.height)];
    const words = this.#wipe({ width, height });
    const nearest = dims === 3 ? new Float32Array(words.length).fill(-Infinity) : null;
    const side = Math.max(1, Math.round(1.7 * radius));
    for (const wantsFaded of faded ? [1, 0] : [0]) {
      const colours = Uint32Array.from(swatches, (s) => pixel(s.colour, wantsFaded ? 36 : 240));
      for (let i = 0; i < count; i++) {
        if (faded && faded[i] !== wantsFaded) continue;
        const left = Math.round(screen[3 * i] - side / 2);
        const top = Math.round(screen[3 * i + 1] - side / 2);
        if (!(left >= 0 && top >= 0 && left + side <= width && top + side <= height)) continue;
        const colour = colours[swatchOf[i]];
        const corner = top * width + left;
        if (nearest && !wantsFaded) {
          if (nearest[corner] > screen[3 * i + 2]) continue;
          nearest[corner] = screen[3 * i + 2];
        }
        for (let row = corner; row < corner + side * width; row += width) {
          for (let at = row; at < row + side; at++) words[at] = colour;
        }
      }
    }
    this.#lay(context);
  }
}
