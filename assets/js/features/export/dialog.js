/** The Export dialog, which the playground and Compare each fill with their own files. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Download } from "./downloads.js" */
/** @import { Subject } from "./figure.js" */

import { titledDialog } from "../../lib/dialog.js";
import { fill, h, icon, onButton, textButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { sleep, watch } from "../../lib/live.js";
import { RequestError } from "../../lib/requests.js";
import { save } from "../../lib/save.js";
import { TaskRunner } from "../../lib/task-runner.js";
import { say } from "../../lib/translation.js";
import { waitForEnd } from "./downloads.js";
import { FigureForm } from "./figure-form.js";
import { offered } from "./offers.js";

/**
 * @typedef {object} Exporter what a page has to export. Its players share one clock.
 * @property {() => Player[]} players
 * @property {() => Subject | null} subject null until every map has appeared
 * @property {() => string} name for the start of each file's name
 * @property {() => Download[]} wholeRun the files that hold every frame
 * @property {(cards: (downloads: Download[]) => Child[], tasks: TaskRunner) => Child[]} sections
 */

const POLL_MILLISECONDS = 30;

/**
 * Open the dialog on the key E, and on a click of any button named "export".
 * @param {Exporter} exporter
 * @param {AbortSignal} signal
 */
export function offerExport(exporter, signal) {
  const { dialog, heading, body } = titledDialog(say("Export"), "export", signal);
  const tasks = new TaskRunner(dialog);
  const form = new FigureForm(exporter.subject);
  heading.after(tasks.progress);

  /** @param {Download} download */
  function card({ file, label, about, make }) {
    const onclick = () =>
      tasks.run(async (task) => {
        task.report(say("Preparing the file"));
        await settle(exporter.players(), task);
        if (make) save(await make(task), `${stem(exporter.name())}-${file}`);
      });
    const words = h("span", {}, h("strong", {}, label), h("small", {}, about));
    const attributes = { type: "button", name: file, disabled: make ? null : "", onclick };
    return h("button", attributes, icon("download"), words);
  }

  /** @param {Download[]} downloads */
  function cards(downloads) {
    const row = h("div", { class: "downloads" }, ...downloads.map(card));
    return [row, ...downloads.map(({ note }) => note)];
  }

  /** @param {Task} task */
  async function goToEnd(task) {
    const players = exporter.players();
    await Promise.all(players.map(({ shown }) => shown && waitForEnd(shown, task)));
    players[0].clock.seek(players[0].clock.end);
    await settle(players, task);
    draw();
    body.querySelector("button")?.focus();
  }

  function draw() {
    const [subject, players] = [exporter.subject(), exporter.players()];
    if (!subject) {
      fill(body, h("p", {}, say("There is nothing to export until the map appears.")));
      return;
    }
    const isUnfinished = players.some(
      ({ shown }) => shown && shown.frame.iteration < shown.run.last,
    );
    const finish = textButton(say("Use the last frame"), () => tasks.run(goToEnd), "btn-primary");
    const summary = [subject.headline, subject.progress].filter(Boolean).join(" · ");
    const wholeRun = [...exporter.wholeRun(), ...offered(players)];
    const options = h("div", {}, form.fields, ...cards(form.downloads()));
    fill(
      body,
      tasks.error,
      h("p", { class: "subject" }, summary, isUnfinished && finish),
      h("h3", {}, say("Figure")),
      h("div", { class: "figure-maker" }, form.preview, options),
      ...(wholeRun.length ? [h("h3", {}, say("The whole run")), ...cards(wholeRun)] : []),
      ...exporter.sections(cards, tasks),
    );
    form.refresh();
  }

  function open() {
    if (dialog.open) return;
    const opened = new AbortController();
    dialog.addEventListener("close", () => opened.abort(), { once: true });
    dialog.showModal();
    const ofEach = (/** @type {(player: Player) => unknown} */ read) => () =>
      exporter.players().flatMap(read);
    watch(
      opened.signal,
      ofEach(({ state }) => [state.run, state.pending]),
      () => {
        exporter.players()[0]?.clock.pause();
        draw();
      },
    );
    watch(
      opened.signal,
      ofEach(({ colouring, state }) => [colouring.paint(), state.orientation, state.form]),
      () => form.refresh(),
    );
  }

  onButton("export", open, signal);
  addShortcuts(signal, { keys: ["E"], label: say("Export"), act: open });
}

/**
 * Wait until the frames on show are exact, and their colours have come.
 * @param {Player[]} players
 * @param {Task} task
 */
async function settle(players, { signal }) {
  const sharpened = players.map((player) => player.sharpen(() => !signal.aborted));
  await Promise.all(sharpened).catch(({ message }) => Promise.reject(new RequestError(message)));
  await new Promise(requestAnimationFrame); // on which the colours of a new frame are asked for
  while (players.some(({ colouring }) => colouring.isWaiting) && !signal.aborted) {
    await sleep(POLL_MILLISECONDS);
  }
  signal.throwIfAborted();
}

/**
 * The start of a file's name, such as "iris-flowers-t-sne".
 * @param {string} name
 */
function stem(name) {
  return name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
}
