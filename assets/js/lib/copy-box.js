/** Some text, with a button that copies it. */

import { h, textButton } from "./dom.js";
import { say } from "./translation.js";

/**
 * @param {string} text
 * @param {string} label
 */
export function copyBox(text, label) {
  const rows = Math.min(text.split("\n").length + 1, 14);
  const box = h(
    "textarea",
    { class: "form-control", readonly: "", rows, "aria-label": label },
    text,
  );
  const button = textButton(say("Copy"), copy, "btn-primary");
  function copy() {
    box.select();
    // navigator.clipboard does not exist on a classroom's plain http.
    if (document.execCommand("copy")) button.textContent = say("Copied");
  }
  return h("div", { class: "copy-box" }, box, button);
}
