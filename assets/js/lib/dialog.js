/** The site's one kind of dialog: a native one, with a title and a button that closes it. */

import { h, iconButton, uniqueId } from "./dom.js";
import { say } from "./translation.js";

/**
 * @param {string} title
 * @param {string} className
 * @param {AbortSignal} [signal] takes the dialog off the page
 */
export function titledDialog(title, className, signal) {
  const heading = h("h2", { id: uniqueId() }, title);
  const body = h("div", { class: "dialog-body" });
  const dialog = h("dialog", { class: `titled ${className}`, "aria-labelledby": heading.id });
  const close = iconButton("close", say("Close"), () => dialog.close());
  dialog.append(h("div", { class: "dialog-head" }, heading, close), body);
  document.body.append(dialog);
  signal?.addEventListener("abort", () => dialog.remove());
  return { dialog, heading, body };
}

/**
 * Close a dialog on a click outside it. A drag that only ends there, as in selecting text, is none.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnBackdrop(dialog) {
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    beganOutside = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => {
    if (beganOutside && target === dialog) dialog.close();
  });
}
