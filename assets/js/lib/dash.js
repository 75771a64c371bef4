/** All that the browser's code knows of Dash. */

/** Where Dash serves the script inside Plotly's Python package. */
export const PLOTLY_PATH = "/_dash-component-suites/plotly/package_data/plotly.min.js";

/**
 * Write to a `dcc.Store`, which runs the callbacks that have it as an input.
 * @param {object} id
 * @param {object} data
 */
export function setStore(id, data) {
  window.dash_clientside.set_props(id, { data });
}
