/** Things that the user waits for, one at a time, with their progress and their errors. */

import { fill, h } from "./dom.js";
import { Restartable } from "./latest.js";
import { RequestError } from "./requests.js";
import { say } from "./translation.js";

/**
 * @typedef {object} Task
 * @property {AbortSignal} signal
 * @property {(stage: string, fraction?: number) => void} report
 */

export class TaskRunner {
  #stage = h("span");
  #bar = h("progress", { max: 1, "aria-label": say("Progress") });
  #current = new Restartable();
  progress = h("div", { class: "task", role: "status", hidden: "" }, this.#stage, this.#bar);
  error = h("p", { class: "problem", role: "alert" });

  /** @param {HTMLDialogElement} dialog whose closing cancels the task */
  constructor(dialog) {
    dialog.addEventListener("close", () => {
      if (dialog.open) return; // the event comes late, and it has been opened again
      this.#current.abort();
      this.progress.hidden = true;
      fill(this.error);
    });
  }

  /**
   * Run a task, and cancel the one under way.
   * @param {(task: Task) => Promise<unknown>} task
   * @returns {Promise<boolean>} whether it failed
   */
  async run(task) {
    const signal = this.#current.restart();
    /** @type {Task["report"]} */
    const report = (stage, fraction) => {
      if (signal.aborted) return;
      this.progress.hidden = false;
      this.#stage.textContent = stage;
      if (fraction === undefined) this.#bar.removeAttribute("value");
      else this.#bar.value = fraction;
    };
    fill(this.error);
    try {
      await task({ signal, report });
      return false;
    } catch (error) {
      if (signal.aborted) return false;
      if (!(error instanceof RequestError)) throw error;
      fill(this.error, error.message);
      return true;
    } finally {
      if (!signal.aborted) this.progress.hidden = true;
    }
  }
}
