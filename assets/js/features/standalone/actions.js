/** The buttons in a file's header, and their keys. */

/** @import { Widget } from "../../lib/widgets.js" */

import { closeOnBackdrop, titledDialog } from "../../lib/dialog.js";
import { iconButton } from "../../lib/dom.js";
import { addShortcuts, listShortcuts } from "../../lib/keys.js";
import { linkValue } from "../../lib/link.js";
import { setDark } from "../../lib/site.js";
import { say } from "../../lib/translation.js";

/** @type {Widget} */
export function fileActions(element, _props, signal) {
  const { dialog, body } = titledDialog(say("About this file"), "about-file", signal);
  const about = /** @type {HTMLTemplateElement} */ (document.getElementById("about"));
  body.append(about.content);
  body.tabIndex = 0; // so that keys can scroll it
  closeOnBackdrop(dialog);

  const toggleTheme = () => setDark();
  element.append(
    iconButton("help", say("About this file"), () => dialog.showModal()),
    iconButton("theme", say("Theme"), toggleTheme),
  );
  addShortcuts(
    signal,
    { keys: ["T"], label: say("Light or dark"), act: toggleTheme },
    { keys: ["?"], label: say("List the keys"), act: listShortcuts },
  );
  // In a frame, this follows the `color-scheme` that the page around it gives the frame.
  if (!linkValue(location.search, "theme")) {
    const preference = matchMedia("(prefers-color-scheme: dark)");
    preference.addEventListener("change", ({ matches }) => setDark(matches), { signal });
  }
}
