/** Plotly charts whose data is in the browser. No other script touches Plotly. */

import { h } from "./dom.js";

/**
 * The parts of Plotly's figure format that our code reads.
 *
 * @typedef {object} Trace or a shape, which has the same `line`
 * @property {string} [name]
 * @property {string} [type]
 * @property {{ color?: string, size?: number | number[], symbol?: string }} [marker]
 * @property {{ color?: string, width?: number, dash?: string }} [line]
 * @property {{ size?: number }} [textfont]
 *
 * @typedef {{ xaxis?: object, yaxis?: object, margin?: object, shapes?: Trace[] }} Layout
 * @typedef {{ data: Trace[], layout: Layout }} Figure
 *
 * @typedef {object} Axis converts between the data's units and pixels from the chart's corner
 * @property {(value: number) => number} toPixel
 * @property {(pixel: number) => number} toValue
 *
 * @typedef {{ _offset: number, l2p(value: number): number, p2l(pixel: number): number }} PlotlyAxis
 * @typedef {HTMLElement & { _fullLayout?: { xaxis: PlotlyAxis, yaxis: PlotlyAxis } }} PlotlyElement
 */

let plotlyUrl = "";
/** @type {Promise<Plotly> | undefined} */
let loading;
/** @type {Promise<unknown> | undefined} */
let preloading;

/** @param {string} url of Plotly's script. A page that gives none does without it. */
export function setPlotlyUrl(url) {
  plotlyUrl = url;
}

/** Whether a chart can be drawn without first starting Plotly, which freezes the page a while. */
export function hasPlotly() {
  return Boolean(window.Plotly);
}

/** Download Plotly without starting it. On a page that does without it, this never resolves. */
export function preloadPlotly() {
  preloading ??= new Promise((onload) => {
    if (!plotlyUrl) return;
    const link = { rel: "preload", as: "script", href: plotlyUrl, fetchpriority: "low" };
    document.head.append(h("link", { ...link, onload, onerror: onload }));
  });
  return preloading;
}

/** Plotly is large, so only a page with a chart loads it. */
export function loadPlotly() {
  loading ??= new Promise((resolve) => {
    const onload = () => resolve(/** @type {Plotly} */ (window.Plotly));
    if (window.Plotly) onload();
    else document.head.append(h("script", { src: plotlyUrl, fetchpriority: "low", onload }));
  });
  return loading;
}

/**
 * Draw a figure at its element's size and in its element's font.
 * @param {HTMLElement} element
 * @param {Figure} figure
 */
export async function drawChart(element, { data, layout }) {
  const plotly = await loadPlotly();
  const { clientWidth: width, clientHeight: height } = element;
  if (width < 10 || height < 10) return;
  const { fontSize, fontFamily } = getComputedStyle(element);
  const font = { size: 0.85 * Number.parseFloat(fontSize), family: fontFamily };
  await plotly.react(element, data, { ...layout, width, height, font }, { displayModeBar: false });
}

/**
 * Replace a drawn chart's shapes. Given back its own traces, Plotly does not redraw them.
 * @param {HTMLElement} element
 * @param {Trace[]} shapes
 */
export function redrawShapes(element, shapes) {
  const { data = [], layout } = /** @type {HTMLElement & Partial<Figure>} */ (element);
  return drawChart(element, { data, layout: { ...layout, shapes } });
}

/** @param {HTMLElement} element whose chart, if it has one, is no longer needed */
export function disposeChart(element) {
  window.Plotly?.purge(element);
}

/**
 * A chart's x and y axes, or null until it is drawn. Plotly has no public way to ask for them, so
 * this reads its private fields; `tests/browser/lib/test_plotly.py` checks that they still hold.
 * @param {PlotlyElement} element
 * @returns {Axis[] | null}
 */
export function axesOf({ _fullLayout: layout }) {
  if (!layout) return null;
  return [layout.xaxis, layout.yaxis].map((axis) => ({
    toPixel: (value) => axis._offset + axis.l2p(value),
    toValue: (pixel) => axis.p2l(pixel - axis._offset),
  }));
}
