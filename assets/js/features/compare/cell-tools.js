/** The buttons beside a map's title, which change it, open it in the playground or remove it. */

/** @import { Cell } from "./cell.js" */
/** @import { Cells } from "./cells.js" */

import { h, icon, iconButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { changedLinkWarning } from "../uploads/summary.js";
import { keepOpening } from "./opener.js";
import { settingsSheet } from "./sheet.js";

/**
 * @param {Cell} cell
 * @param {Cells} cells
 * @param {AbortSignal} signal
 */
export function cellTools(cell, cells, signal) {
  const label = say("Open in the playground");
  const open = h("a", { class: "tool", title: label, "aria-label": label }, icon("open"));
  keepOpening(open, cell.player, signal);
  const remove = iconButton("close", say("Remove this map"), () => cells.remove(cell));
  watch(
    signal,
    () => [cells.canRemove],
    () => {
      remove.hidden = !cells.canRemove;
    },
  );
  settingsSheet(
    cell.editButton,
    () => ({ title: cell.title, form: cell.state.spec.form }),
    (values) => cells.comparison.setOwn(cells.all.indexOf(cell), values),
    signal,
  );
  return [cell.editButton, open, remove, changedLinkWarning(cell.player, signal)];
}
