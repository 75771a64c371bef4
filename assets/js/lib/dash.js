/** All that the browser's code knows of Dash. */

import { uniqueId } from "./dom.js";

/**
 * Write to a `dcc.Store`, which runs the callbacks that have it as an input.
 * @param {object | string} id
 * @param {object} data
 */
export function setStore(id, data) {
  window.dash_clientside.set_props(id, { data });
}

/**
 * Ask for another page with no reload. Its widgets start from the address's link, whatever its path.
 * @param {string} path from the site's root
 * @param {string} search the language and theme that its links are to keep
 * @returns {() => boolean} whether it has come
 */
export function showInPlace(path, search) {
  const id = uniqueId();
  setStore("wanted-page", { path, search, id });
  return () => document.getElementById(id) !== null;
}
