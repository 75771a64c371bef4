/** Plotly charts whose data is in the browser. */

/** @typedef {{ data: object[], layout: Record<string, any> }} Figure */

/** @type {Promise<Plotly> | undefined} */
let loading;

/** Plotly is large, so only a page with a chart fetches it. */
export function loadPlotly() {
  loading ??= new Promise((resolve) => {
    const onload = () => resolve(/** @type {Plotly} */ (window.Plotly));
    const src = "/_dash-component-suites/plotly/package_data/plotly.min.js";
    if (window.Plotly) onload();
    else document.head.append(Object.assign(document.createElement("script"), { src, onload }));
  });
  return loading;
}

/**
 * Draw a figure from `app/figures` at its element's size, in its element's type.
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
