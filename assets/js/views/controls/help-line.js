/** One line that explains the control under the pointer, or in focus. */

/** @import { Widget } from "../../lib/widgets.js" */

/** @type {Widget<{ idle: string }>} */
export function helpLine(element, { idle }, signal) {
  /** @param {Event} event */
  function explain({ target }) {
    const helped = (/** @type {unknown} */ from) =>
      from instanceof Element ? from.closest("[data-help]") : null;
    const help = (helped(target) ?? helped(document.activeElement))?.getAttribute("data-help");
    element.textContent = help ?? idle;
    element.classList.toggle("active", Boolean(help));
  }
  element.textContent = idle;
  addEventListener("pointerover", explain, { signal });
  addEventListener("focusin", explain, { signal });
}
