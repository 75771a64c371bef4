/** Saving what the tab shows. */

/** @import { Player } from "../../run/player.js" */
/** @import { Groups } from "./server.js" */

import { h, icon, iconButton, menu, textButton } from "../../lib/dom.js";
import { save } from "../../lib/save.js";
import { say } from "../../lib/translation.js";
import { fetchTable, fetchWholeRows } from "./server.js";

/**
 * @param {Player} player
 * @param {string} label
 * @param {string} file
 * @param {() => Promise<Blob> | null} make
 */
export function downloadButton(player, label, file, make) {
  const button = textButton(label, async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      const blob = await make();
      if (blob) save(blob, file);
    } catch (error) {
      player.state.error = /** @type {Error} */ (error).message;
    } finally {
      button.ariaBusy = null;
    }
  });
  button.prepend(icon("download"));
  return button;
}

/**
 * A button, and the menu that it opens.
 * @param {Player} player
 * @param {() => Groups | null} current
 */
export function downloadMenu(player, current) {
  const button = iconButton("download", say("Download"));
  const panel = menu(button, () => {
    const groups = current();
    if (!groups) return [];
    const { group, others } = groups;
    const rows = (/** @type {string} */ label, /** @type {string} */ file, points = group) =>
      downloadButton(player, label, file, () => fetchWholeRows(player, points));
    return [
      h("h2", {}, say("Download as CSV")),
      downloadButton(player, say("Make-up and every marker"), "markers.csv", () =>
        fetchTable(player, "summary", groups),
      ),
      others ? rows(say("The rows of A"), "group-a.csv") : rows(say("Their rows"), "selection.csv"),
      others && rows(say("The rows of B"), "group-b.csv", others),
    ];
  });
  panel.classList.add("selection-downloads");
  return { button, panel };
}
