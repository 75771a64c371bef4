/** The `Painter` of the screen. */

/** @import { Backdrop, Painter, Place, Stroke } from "./painter.js" */
/** @import { Surface } from "../../lib/surface.js" */

import { h } from "../../lib/dom.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { MarkRaster } from "./mark-raster.js";
import { HALO_WIDTH } from "./painter.js";

/** @implements {Painter} */
export class CanvasPainter {
  /** Whether the last backdrop has steps left for another refresh. */
  isUnfinished = false;
  #context;
  #surface;
  #raster = new MarkRaster();
  /** @type {{ backdrop: Backdrop, painter: CanvasPainter, steps: number } | null} */
  #cached = null;

  /**
   * @param {CanvasRenderingContext2D} context scaled to CSS pixels
   * @param {Surface} surface gives the size and the font
   */
  constructor(context, surface) {
    this.#context = context;
    this.#surface = surface;
  }

  /** @type {Painter["lines"]} */
  lines(lines, stroke) {
    this.#trace(lines);
    this.#stroke(stroke);
  }

  /** @type {Painter["ring"]} */
  ring(centre, radius, stroke) {
    this.#context.beginPath();
    this.#context.arc(centre[0], centre[1], radius, 0, 2 * Math.PI);
    this.#stroke(stroke);
  }

  /** @type {Painter["polygon"]} */
  polygon(corners, colour, opacity = 1) {
    this.#trace([corners]);
    Object.assign(this.#context, { fillStyle: colour, globalAlpha: opacity }).fill("evenodd");
  }

  /** @type {Painter["text"]} */
  text(text, place, { colour, size, align = "left" }) {
    const context = this.#context;
    this.#setStroke({ colour: themeColours().paper, width: HALO_WIDTH });
    context.font = this.#surface.font(size);
    Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    context.strokeText(text, place[0], place[1]);
    context.fillText(text, place[0], place[1]);
  }

  /** @type {Painter["textWidth"]} */
  textWidth(text, size) {
    this.#context.font = this.#surface.font(size);
    return this.#context.measureText(text).width;
  }

  /** @type {Painter["marks"]} */
  marks(marks) {
    this.bitmap((context) => this.#raster.draw(context, marks, this.#surface.size));
  }

  /** @type {Painter["bitmap"]} */
  bitmap(draw) {
    this.#context.save();
    this.#context.globalAlpha = 1;
    draw(this.#context);
    this.#context.restore();
  }

  /** @type {Painter["backdrop"]} */
  backdrop(backdrop, edge, opacityBelow) {
    const { width, height } = this.#surface.size;
    const canvas = this.#extended(backdrop);
    this.bitmap((context) => {
      context.globalAlpha = opacityBelow;
      context.drawImage(canvas, 0, 0, width, height);
      context.globalAlpha = 1;
      context.clip(new Path2D(`M0 0H${width}V${edge}H0z`));
      context.drawImage(canvas, 0, 0, width, height);
    });
  }

  /**
   * The backdrop's own canvas, with a few more steps drawn on it.
   * @param {Backdrop} backdrop
   */
  #extended(backdrop) {
    if (this.#cached?.backdrop !== backdrop) {
      const { width, height, ratio } = this.#surface.size;
      const size = { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) };
      const context = contextOf(h("canvas", size));
      context.scale(ratio, ratio);
      this.#cached = { backdrop, painter: new CanvasPainter(context, this.#surface), steps: 0 };
    }
    const { painter, steps } = this.#cached;
    const end = Math.min(steps + backdrop.stepsPerRefresh, backdrop.steps());
    if (end > steps) backdrop.draw(painter, steps, end);
    this.#cached.steps = end;
    this.isUnfinished = end < backdrop.steps();
    return painter.#context.canvas;
  }

  /** @param {Place[][]} lines */
  #trace(lines) {
    const context = this.#context;
    context.beginPath();
    for (const places of lines) {
      context.moveTo(places[0][0], places[0][1]);
      for (let i = 1; i < places.length; i++) context.lineTo(places[i][0], places[i][1]);
    }
  }

  /** @param {Stroke} stroke */
  #stroke(stroke) {
    this.#setStroke(stroke);
    this.#context.stroke();
  }

  /** @param {Stroke} stroke */
  #setStroke({ colour, width, dashes = [], opacity = 1 }) {
    const style = { strokeStyle: colour, lineWidth: width, globalAlpha: opacity };
    Object.assign(this.#context, style, { lineJoin: "round" }).setLineDash(dashes);
  }
}
