/** Controls in a sheet at the side of the page, out of the way of the map that they change. */

/** @import { LinkValues } from "../../lib/link.js" */
/** @import { Form } from "./types.js" */

import { h, iconButton } from "../../lib/dom.js";
import { live, watch } from "../../lib/live.js";
import { attachPopup, closePopup } from "../../lib/popup.js";
import { say } from "../../lib/translation.js";
import { Panel } from "../../views/controls/panel.js";

/**
 * @param {HTMLButtonElement} button opens it
 * @param {() => { title: string, form: Form | null }} content
 * @param {(values: LinkValues) => void} set
 * @param {AbortSignal} signal
 */
export function settingsSheet(button, content, set, signal) {
  const [heading, controls] = [h("h2"), h("div", { class: "controls" })];
  const close = iconButton("close", say("Close"), closePopup);
  const top = h("div", { class: "sheet-top" }, heading, close);
  const sheet = h("div", { class: "menu sheet" }, top, controls);
  const panel = new Panel(controls, { set }, false);
  const state = live({ isOpen: false });
  signal.addEventListener("abort", () => sheet.remove());
  attachPopup(sheet, button, (isOpen) => {
    state.isOpen = isOpen;
    if (!isOpen) return;
    // Not inside a cell, which as a size container would hold even a fixed panel in.
    button.closest(".compare")?.append(sheet);
    const { left, right } = (button.closest(".cell") ?? document.body).getBoundingClientRect();
    sheet.classList.toggle("on-left", left > innerWidth - right + 1);
  });
  watch(
    signal,
    () => [state.isOpen && content().form],
    () => {
      const { title, form } = content();
      heading.textContent = title;
      if (state.isOpen && form) panel.show(form);
    },
  );
}
