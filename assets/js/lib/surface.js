/** A canvas that follows its box, the screen's density and the page's type size. */

import { h } from "./dom.js";
import { derived, wake } from "./live.js";
import { site } from "./site.js";

const BASE_FONT_PIXELS = 13;

/** The theme's colours, from base.css. */
export const themeColours = derived(
  () => [site.theme, site.present],
  () => {
    const style = getComputedStyle(document.documentElement);
    const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
    return {
      text: read("text"),
      muted: read("muted"),
      rule: read("rule"),
      paper: read("paper"),
      accent: read("accent"),
      good: read("good"),
      bad: read("bad"),
      warm: read("warm"),
      push: read("push"),
      gap: read("gap"),
      heat: read("heat").split(/\s+/),
      balance: read("balance").split(/\s+/),
      trust: read("trust").split(/\s+/),
      shades: read("shades").split(/\s+/),
    };
  },
);

export class Surface {
  /** In CSS pixels. `unit` is 1 at the usual type size, and grows for a projector. */
  size = { width: 0, height: 0, unit: 1, ratio: 1, family: "" };

  /**
   * @param {HTMLElement} box a positioned element, which the canvas fills
   * @param {AbortSignal} signal
   */
  constructor(box, signal) {
    this.canvas = h("canvas", { class: "surface", role: "img" });
    this.context = contextOf(this.canvas);
    box.prepend(this.canvas);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const { fontSize, fontFamily } = getComputedStyle(box);
      this.size = {
        width: contentRect.width,
        height: contentRect.height,
        unit: Number.parseFloat(fontSize) / BASE_FONT_PIXELS,
        ratio: Math.min(devicePixelRatio, 2),
        family: fontFamily,
      };
      wake();
    });
    observer.observe(box);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  get isVisible() {
    return this.size.width >= 1 && this.size.height >= 1;
  }

  /** Wipe the canvas, and give a context that draws in CSS pixels. */
  begin() {
    const { canvas, context } = this;
    const { width, height, ratio } = this.size;
    const [columns, rows] = [Math.round(width * ratio), Math.round(height * ratio)];
    context.restore(); // to the state before the last drawing
    if (canvas.width !== columns || canvas.height !== rows) {
      Object.assign(canvas, { width: columns, height: rows });
    }
    context.clearRect(0, 0, columns, rows);
    context.beginPath();
    context.save();
    context.scale(ratio, ratio);
    return context;
  }

  /** @param {number} pixels at the usual type size */
  font(pixels) {
    return `${pixels * this.size.unit}px ${this.size.family}`;
  }

  /** @param {string} summary what the picture shows, for those who cannot see it */
  describe(summary) {
    this.canvas.ariaLabel = summary;
  }

  /**
   * @param {{ clientX: number, clientY: number }} event
   * @returns {[number, number]}
   */
  locate(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
