/** All that the browser's code knows of Dash. */

import { uniqueId } from "./dom.js";

/**
 * Write to a `dcc.Store`, which runs the callbacks that have it as an input.
 * @param {object | string} id
 * @param {object} data
 */
export function setStore(id, data) {
  // A page that has just been replaced has taken its stores with it, and Dash then gives the root.
  const isOnPage = window.dash_component_api.getLayout(id)?.type === "Store";
  if (isOnPage) window.dash_clientside.set_props(id, { data });
}

/**
 * Ask for another page with no reload. Its widgets start from the address's link, whatever its path.
 * @param {string} path from the site's root
 * @returns {() => boolean} whether it has come
 */
export function showInPlace(path) {
  const id = uniqueId();
  setStore("wanted-page", { path, search: location.search, id });
  return () => document.getElementById(id) !== null;
}
