/** A stretch of a lesson's text, which the server has typeset as HTML and MathML. */

/** @import { Widget } from "../../lib/widgets.js" */

import { siteUrl } from "../../lib/urls.js";

/** @type {Widget<{ html: string }>} */
export function prose(element, { html }, signal) {
  element.innerHTML = html;
  for (const link of element.querySelectorAll("a[href^='/']:not([href^='//'])")) {
    link.setAttribute("href", siteUrl(link.getAttribute("href") ?? ""));
  }
  for (const box of element.querySelectorAll(".equation")) shrinkToFit(box, signal);
}

/** Resolves once the lesson's text is painted, and the font of its equations has arrived. */
export async function textShown() {
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  await document.fonts.ready;
}

/**
 * An equation cannot wrap, so one that is wider than a phone is scaled down.
 * @param {Element} box
 * @param {AbortSignal} signal
 */
function shrinkToFit(box, signal) {
  const math = /** @type {MathMLElement} */ (box.firstElementChild);
  const observer = new ResizeObserver(() => {
    math.style.scale = String(Math.min(1, box.clientWidth / math.clientWidth) || 1);
  });
  for (const part of [box, math]) observer.observe(part);
  signal.addEventListener("abort", () => observer.disconnect());
}
