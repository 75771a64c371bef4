/** Things that the user waits for, one at a time, with their progress and their refusals. */

import { fill, h } from "./dom.js";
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
  #current = new AbortController();
  progress = h("div", { class: "task", role: "status", hidden: "" }, this.#stage, this.#bar);
  refusal = h("p", { class: "problem", role: "alert" });

  /** @param {HTMLDialogElement} dialog whose closing cancels the task */
  constructor(dialog) {
    dialog.addEventListener("close", () => {
      if (dialog.open) return; // the event comes late, and it has been opened again
      this.#current.abort();
      fill(this.refusal);
    });
  }

  /**
   * Do one thing in place of whatever was under way.
   * @param {(task: Task) => Promise<unknown>} task
   * @returns {Promise<boolean>} whether it was refused
   */
  async run(task) {
    this.#current.abort();
    this.#current = new AbortController();
    const { signal } = this.#current;
    /** @type {Task["report"]} */
    const report = (stage, fraction) => {
      if (signal.aborted) return;
      this.progress.hidden = false;
      this.#stage.textContent = stage;
      if (fraction === undefined) this.#bar.removeAttribute("value");
      else this.#bar.value = fraction;
    };
    fill(this.refusal);
    try {
      await task({ signal, report });
      return false;
    } catch (error) {
      if (signal.aborted) return false;
      if (!(error instanceof RequestError)) throw error;
      fill(this.refusal, error.message);
      return true;
    } finally {
      if (signal === this.#current.signal) this.progress.hidden = true;
    }
  }
}
