/** All that the browser's code knows of Dash. */

/**
 * Write to a `dcc.Store`, which runs the callbacks that have it as an input.
 * @param {object} id
 * @param {object} data
 */
export function setStore(id, data) {
  window.dash_clientside.set_props(id, { data });
}
