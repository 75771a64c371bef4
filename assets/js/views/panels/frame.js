/** What the side panels have in common: a title, and a button that enlarges them. */

import { fill, h, icon, iconButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";

/**
 * Make a player's part a panel.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {...import("../../lib/dom.js").Child} heading
 */
export function panelHeader(element, signal, ...heading) {
  const { state } = playerAround(element);
  const name = element.dataset.widget ?? "";
  const isLarge = () => state.enlarged === name;
  const button = iconButton("enlarge", say("Enlarge"), () => {
    state.enlarged = isLarge() ? "" : name;
  });
  element.classList.add("panel");
  watch(
    signal,
    () => [isLarge()],
    () => {
      const label = isLarge() ? say("Shrink") : say("Enlarge");
      element.classList.toggle("enlarged", isLarge());
      Object.assign(button, { title: label, ariaLabel: label });
      fill(button, icon(isLarge() ? "close" : "enlarge"));
    },
  );
  /** @param {KeyboardEvent} event */
  function shrinkOnEscape(event) {
    if (event.key !== "Escape" || !isLarge()) return;
    event.preventDefault();
    state.enlarged = "";
  }
  document.addEventListener("keydown", shrinkOnEscape, { signal });
  return h("div", { class: "panel-header" }, ...heading, button);
}
