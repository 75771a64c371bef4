/** The page's one tooltip. */

import { fill, h } from "./dom.js";

const GAP = 14;
const element = h("div", { class: "tip", role: "tooltip", hidden: "" });
document.body.append(element);
addEventListener("scroll", hideTooltip, { capture: true, passive: true });

/**
 * @param {{ clientX: number, clientY: number }} pointer
 * @param {...import("./dom.js").Child} content
 */
export function showTooltip({ clientX, clientY }, ...content) {
  fill(element, ...content);
  element.hidden = false;
  const { width, height } = element.getBoundingClientRect();
  const left = clientX + GAP + width < innerWidth ? clientX + GAP : clientX - GAP - width;
  const top = clientY - GAP - height > 0 ? clientY - GAP - height : clientY + GAP;
  element.style.translate = `${Math.max(0, left)}px ${top}px`;
}

export function hideTooltip() {
  element.hidden = true;
}
