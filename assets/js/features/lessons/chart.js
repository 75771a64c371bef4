/** One chart of a sketch, with its title and key. */

/** @import { Figure, Trace } from "../../lib/charts.js" */

import { drawChart, redrawShapes } from "../../lib/charts.js";
import { fill, h } from "../../lib/dom.js";

/** The type size at which a figure's markers and lines have the sizes that it gives. */
const USUAL_FONT_PIXELS = 14.5;

export class Chart {
  #title = h("div", { class: "chart-title" });
  #drawn = { shapes: "", rest: "" };
  plot = h("div", { class: "chart annotated" });
  box = h("div", { class: "chart-area" }, this.plot);
  element = h("div", { class: "chart-cell" }, this.#title, this.box);

  /**
   * Plotly takes far longer than a comparison, so a chart that has not changed is left alone.
   * @param {string} title
   * @param {Figure} figure
   */
  async draw(title, figure) {
    const named = figure.data.filter((trace) => trace.name);
    fill(this.#title, h("strong", {}, title), ...named.map(keyEntry));
    Object.assign(this.plot, { role: "img", ariaLabel: title });
    const unit = Number.parseFloat(getComputedStyle(this.plot).fontSize) / USUAL_FONT_PIXELS;
    const { data, layout } = structuredClone(figure);
    const shapes = (layout.shapes ?? []).map((shape) => scaled(shape, unit));
    const { clientWidth, clientHeight } = this.plot;
    const before = this.#drawn;
    this.#drawn = {
      shapes: JSON.stringify(shapes),
      rest: JSON.stringify([data, { ...layout, shapes: null }, unit, clientWidth, clientHeight]),
    };
    if (this.#drawn.rest !== before.rest) {
      await drawChart(this.plot, { data: data.map((trace) => scaled(trace, unit)), layout });
    } else if (this.#drawn.shapes !== before.shapes) {
      await redrawShapes(this.plot, shapes);
    }
  }
}

/** @param {Trace} trace */
function keyEntry({ name, marker, line, type }) {
  const shape = line ? `line ${line.dash}` : (marker?.symbol ?? (type === "bar" ? "square" : ""));
  const swatch = h("span", { class: `key-mark ${shape}` });
  swatch.style.color = (line ?? marker)?.color ?? "";
  return h("span", {}, swatch, name);
}

/**
 * Grow a trace's marks with the type, for a projector.
 * @param {Trace} trace
 * @param {number} unit
 */
function scaled(trace, unit) {
  const { marker, textfont, line } = trace;
  if (marker?.size) {
    const { size } = marker;
    marker.size = Array.isArray(size) ? size.map((each) => each * unit) : size * unit;
  }
  if (textfont?.size) textfont.size *= unit;
  if (line?.width) line.width *= unit;
  return trace;
}
