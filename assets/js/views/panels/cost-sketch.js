/**
 * The cost chart in plain SVG, which stands in for Plotly's until playback first rests. Starting
 * Plotly takes the page's one thread for half a second, and the map would freeze.
 */

/** @import { Trace } from "../../lib/charts.js" */

import { format } from "../../lib/translation.js";

/**
 * @typedef {Trace & { x: number[], y: number[] }} Curve
 * @typedef {{ text: string, textposition: string, xanchor?: string }} Label
 * @typedef {Trace & { x0?: number, x1?: number, fillcolor?: string, label?: Label }} Landmark
 */

const MAX_TICKS = { x: 6, y: 5 };
/** @type {Record<string, string>} */
const ANCHORS = { left: "start", right: "end" };
/** @type {Record<string, number>} How far down a label stands, in percent. */
const HEIGHTS = { end: 0, middle: 50, "bottom center": 100 };

/**
 * An element that fills the plot's area, with its axes' numbers just outside.
 * @param {Curve[]} curves
 * @param {Landmark[]} landmarks
 * @param {number} right the end of the x axis
 * @param {number} top the end of the y axis
 */
export function costSketch(curves, landmarks, right, top) {
  const across = (x = 0) => `${(100 * x) / right}%`;
  const down = (y = 0) => `${100 - (100 * y) / top}%`;
  const style = "position: absolute; overflow: visible; font-size: 0.85em; fill: var(--muted)";
  const whole = { width: "100%", height: "100%" };

  const rules = ticks(top, MAX_TICKS.y).flatMap((y) => [
    svg("line", { x2: "100%", y1: down(y), y2: down(y), style: "stroke: var(--rule)" }),
    svg("text", { y: down(y), dx: -1, dy: "0.35em", "text-anchor": "end" }, numeral(y)),
  ]);
  const iterations = ticks(right, MAX_TICKS.x).map((x) =>
    svg("text", { x: across(x), y: "100%", dy: "1.1em", "text-anchor": "middle" }, numeral(x)),
  );
  const marks = landmarks.flatMap(({ type, x0 = 0, x1 = 0, fillcolor: fill, line, label }) => {
    const height = HEIGHTS[label?.textposition ?? ""] ?? 0;
    const anchor = ANCHORS[label?.xanchor ?? ""] ?? "middle";
    const place = { x: across((x0 + x1) / 2), y: `${height}%`, dy: height < 100 ? "1.2em" : -5 };
    return [
      type === "rect"
        ? svg("rect", { x: across(x0), width: across(x1 - x0), height: "100%", fill })
        : svg("line", { x1: across(x0), x2: across(x0), y2: "100%", ...stroke(line) }),
      svg("text", { ...place, "text-anchor": anchor }, label?.text ?? ""),
    ];
  });
  const lines = curves.map(({ x, y, line }) => {
    const points = x.map((each, i) => `${each / right},${1 - y[i] / top}`).join(" ");
    const look = { fill: "none", "vector-effect": "non-scaling-stroke", ...stroke(line) };
    return svg("polyline", { points, ...look });
  });
  const plot = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, ...lines);
  const parts = [...rules, ...iterations, ...marks, plot];
  return svg("svg", { ...whole, style, "aria-hidden": "true" }, ...parts);
}

/**
 * Round numbers from zero, at the steps that Plotly would choose.
 * @param {number} end
 * @param {number} most
 */
function ticks(end, most) {
  const unit = 10 ** Math.floor(Math.log10(end / most));
  const step = unit * ([2, 5].find((size) => size * unit > end / most) ?? 10);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => i * step);
}

/** @param {number} value */
function numeral(value) {
  const notation = value >= 1e5 || (value > 0 && value < 1e-3) ? "scientific" : "standard";
  return format(value, { maximumSignificantDigits: 4, useGrouping: false, notation });
}

/** @param {Trace["line"]} line */
function stroke({ color, width, dash } = {}) {
  return { stroke: color, "stroke-width": width, "stroke-dasharray": dash && "3 3" };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}
