/** A line at the top of the window that goes away by itself. */

import { fill, h } from "../../lib/dom.js";

const SHOWN_MILLISECONDS = 5000;

/** @type {HTMLElement | undefined} */
let element;
let timer = 0;

/** @param {...import("../../lib/dom.js").Child} content nothing takes it away */
export function toast(...content) {
  element ??= document.body.appendChild(h("div", { class: "class-toast", role: "status" }));
  fill(element, ...content);
  clearTimeout(timer);
  if (content.length) timer = setTimeout(() => toast(), SHOWN_MILLISECONDS);
}
