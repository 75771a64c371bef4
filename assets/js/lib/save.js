/** Handing the user a file. */

import { h } from "./dom.js";

const LINGER_MILLISECONDS = 60_000;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINGER_MILLISECONDS);
}
