/** Export in the playground: pictures, tables and code of its one run. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Shown } from "../../run/player.js" */

import { fill, h } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { withNewPoints } from "../placing/new-points.js";
import { uploadIn } from "../uploads/server.js";
import { shortTitle, subjectOf } from "./caption.js";
import { codeTabs } from "./code.js";
import { offerExport } from "./dialog.js";
import { gif, tables } from "./downloads.js";

/** @type {Widget} */
export function exportButton(element, _props, signal) {
  const player = () => playerAround(document.querySelector("[data-role=player]") ?? element);
  // The dialog asks for these only once there is a subject.
  const shown = () => /** @type {Shown} */ (player().shown);
  offerExport(
    {
      players: () => [player()],
      subject: () => subjectOf(player()),
      name: () => `${shortTitle(shown().scene.data.title)} ${shown().scene.method.title}`,
      wholeRun: () => [gif(player(), shown())],
      sections(cards, tasks) {
        const code = h("div", { class: "as-code" });
        tasks.run(async () =>
          fill(code, ...(await codeTabs(player().annotatedLink, withNewPoints(player())))),
        );
        return [
          h("h3", {}, say("Tables, as CSV or xlsx")),
          ...cards(tables(player(), shown())),
          guardNote(shown()),
          h("h3", {}, say("Copy as code")),
          code,
        ];
      },
    },
    signal,
  );
}

/**
 * Only a user's own table can hold a formula.
 * @param {Shown} shown
 */
function guardNote({ run }) {
  const note = say(
    "In a CSV, text that a spreadsheet would run as a formula gets an apostrophe in front. Reading the file here takes it off, and the workbook needs none.",
  );
  return uploadIn(run.link) && h("small", { class: "guard-note" }, note);
}
