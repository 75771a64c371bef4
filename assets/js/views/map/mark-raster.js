/** Points written straight into pixels, which is many times faster than a canvas's own shapes. */

/** @import { Marks } from "./marks.js" */

import { pixel } from "../../lib/colours.js";
import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { dotSide, FADED_ALPHA, forEachMark, MAX_SHAPES, outline, radiiOf } from "./marks.js";
import { blendStamp, stampOf } from "./stamps.js";

const DOT_ALPHA = 240;
const FADED_DOT_ALPHA = Math.round(255 * FADED_ALPHA);

export class MarkRaster {
  #layer = h("canvas");
  #pixels = new ImageData(1, 1);

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Marks} marks
   * @param {{ width: number, height: number, ratio: number }} size
   */
  draw(context, marks, size) {
    if (marks.count > MAX_SHAPES) this.#drawDots(context, marks, size);
    else this.#drawShapes(context, marks, size);
    contextOf(this.#layer).putImageData(this.#pixels, 0, 0);
    context.drawImage(this.#layer, 0, 0);
  }

  /** @type {MarkRaster["draw"]} */
  #drawShapes(context, marks, { ratio }) {
    const { screen, paint } = marks;
    const { width, height } = context.canvas;
    const image = { words: this.#wipe({ width, height }), width, height };
    const { paper } = themeColours();
    const stamps = radiiOf(marks).map((radius) =>
      paint.swatches.map((s) => stampOf(outline(s.shape), radius * ratio, s.colour, paper)),
    );
    forEachMark(marks, (i, level, opacity) => {
      const stamp = stamps[level][paint.swatchOf[i]];
      blendStamp(image, stamp, screen[3 * i] * ratio, screen[3 * i + 1] * ratio, opacity);
    });
    context.resetTransform(); // shapes are in the screen's own pixels, and dots in CSS pixels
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

  /**
   * Sorting so many points would take too long, so in 3-D a depth buffer keeps the nearest.
   * @type {MarkRaster["draw"]}
   */
  #drawDots(_context, { screen, radius, count, dims, paint, faded }, size) {
    const { swatches, swatchOf } = paint;
    const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
    const words = this.#wipe({ width, height });
    const nearest = dims === 3 ? new Float32Array(words.length).fill(-Infinity) : null;
    const side = dotSide(radius);
    const inset = (side - 1) / 2;
    for (const wantsFaded of faded ? [1, 0] : [0]) {
      const colours = Int32Array.from(swatches, (s) =>
        pixel(s.colour, wantsFaded ? FADED_DOT_ALPHA : DOT_ALPHA),
      );
      for (let i = 0; i < count; i++) {
        if (faded && faded[i] !== wantsFaded) continue;
        const left = Math.floor(screen[3 * i] - inset);
        const top = Math.floor(screen[3 * i + 1] - inset);
        if (!(left >= 0 && top >= 0 && left + side <= width && top + side <= height)) continue;
        const colour = colours[swatchOf[i]];
        const corner = (top * width + left) | 0;
        if (nearest && !wantsFaded) {
          if (nearest[corner] > screen[3 * i + 2]) continue;
          nearest[corner] = screen[3 * i + 2];
        }
        for (let row = corner; row < corner + side * width; row += width) {
          for (let at = row; at < row + side; at++) words[at] = colour;
        }
      }
    }
  }
}
