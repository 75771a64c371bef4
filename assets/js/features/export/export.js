/** The Export button and its dialog. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Download } from "./downloads.js" */
/** @import { Player, Shown } from "../../run/player.js" */

import { titledDialog } from "../../lib/dialog.js";
import { fill, h, icon, textButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { watch } from "../../lib/live.js";
import { save } from "../../lib/save.js";
import { TaskRunner } from "../../lib/task-runner.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { plotOf } from "../../views/map/map.js";
import { withNewPoints } from "../placing/new-points.js";
import { uploadIn } from "../uploads/server.js";
import { seekAndDraw } from "./animation.js";
import { headline, progressText } from "./caption.js";
import { codeTabs } from "./code.js";
import { pictures, tables, waitForEnd } from "./downloads.js";
import { offered } from "./offers.js";

/** @type {Widget} */
export function exportButton(element, _props, signal) {
  const { dialog, heading, body } = titledDialog(say("Export"), "export", signal);
  const tasks = new TaskRunner(dialog);
  heading.after(tasks.progress);

  /**
   * @param {Download} download
   * @param {Player} player
   * @param {Shown} shown
   */
  function card({ file, label, about, make }, player, shown) {
    const onclick = () =>
      tasks.run(async (task) => {
        task.report(say("Preparing the file"));
        if (player.shown?.frame.isRough) {
          await seekAndDraw(player, shown.frame.iteration, task.signal, 2);
        }
        if (make) save(await make(task), `${stem(shown)}-${file}`);
      });
    const words = h("span", {}, h("strong", {}, label), h("small", {}, about));
    const attributes = { type: "button", name: file, disabled: make ? null : "", onclick };
    return h("button", attributes, icon("download"), words);
  }

  /** @param {Player} player */
  function draw(player) {
    const [{ shown }, plot] = [player, plotOf(player)];
    if (player.state.pending || !shown || !plot) {
      fill(body, h("p", {}, say("There is nothing to export until the map appears.")));
      return;
    }
    const finish = () =>
      tasks.run(async (task) => {
        await waitForEnd(shown, task);
        await seekAndDraw(player, shown.run.last, task.signal);
        draw(player);
        body.querySelector("button")?.focus();
      });
    const isUnfinished = shown.frame.iteration < shown.run.last;
    const toEnd = isUnfinished && textButton(say("Use the last frame"), finish, "btn-primary");
    const cards = (/** @type {Download[]} */ downloads) =>
      h(
        "div",
        { class: "downloads" },
        ...downloads.map((download) => card(download, player, shown)),
      );
    const code = h("div", { class: "as-code" });
    fill(
      body,
      tasks.error,
      h("p", { class: "subject" }, `${headline(shown)} · ${progressText(shown)}`, toEnd),
      ...[h("h3", {}, say("Pictures")), cards([...pictures(plot, shown), ...offered([player])])],
      ...[
        h("h3", {}, say("Tables, as CSV or xlsx")),
        cards(tables(player, shown)),
        guardNote(shown),
      ],
      ...[h("h3", {}, say("Copy as code")), code],
    );
    tasks.run(async () => fill(code, ...(await codeTabs(shown.run.link, withNewPoints(player)))));
  }

  function open() {
    const player = playerAround(document.querySelector("[data-role=player]") ?? element);
    const opened = new AbortController();
    dialog.addEventListener("close", () => opened.abort(), { once: true });
    dialog.showModal();
    watch(
      opened.signal,
      () => [player.state.run, player.state.pending],
      () => {
        player.clock.pause();
        draw(player);
      },
    );
  }

  element.addEventListener("click", open);
  addShortcuts(signal, { keys: ["E"], label: say("Export"), act: open });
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

/**
 * The start of a file's name, such as "iris-flowers-t-sne".
 * @param {Shown} shown
 */
function stem({ scene: { data, method } }) {
  const title = data.title.replace(/(\.\w{2,7})+$/, "").slice(0, 60);
  return `${title} ${method.title}`
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
}
