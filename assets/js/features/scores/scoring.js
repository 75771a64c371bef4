/** The scores of a player's frame, requested once playback has stopped on it. */

/** @import { Player, Shown } from "../../run/player.js" */
/** @import { Report } from "../../run/source.js" */

import { live, sleep, watchScoped } from "../../lib/live.js";

const REST_MILLISECONDS = 200;

export class Scoring {
  #state = live({
    /** @type {(Report & { shown: Shown, link: string }) | null} */
    answer: null,
    error: "",
  });
  #player;
  #reference;

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   * @param {() => string} [reference] the link whose distances judge the map, if not its own
   */
  constructor(player, signal, reference) {
    this.#player = player;
    this.#reference = reference ?? (() => player.state.link);
    watchScoped(
      signal,
      () => [this.#resting, this.#reference()],
      (life) => {
        const shown = this.#resting;
        if (shown && !this.isCurrent) this.#request(shown, life);
      },
    );
  }

  /** The latest scores of the run on show, which may be those of an earlier frame. */
  get report() {
    const { answer } = this.#state;
    const { run, pending } = this.#player.state;
    return !pending && answer?.shown.run === run && answer.link === this.#reference()
      ? answer
      : null;
  }

  /** Whether the report is of the very frame on show. */
  get isCurrent() {
    return this.report !== null && this.report.shown.frame === this.#player.shown?.frame;
  }

  /** Whether the frame on show is at rest and its scores are on their way. */
  get isWaiting() {
    return this.#resting !== null && !this.isCurrent && !this.error;
  }

  /** Why the frame could not be scored, or empty. */
  get error() {
    return this.#state.error;
  }

  get #resting() {
    const { status, state, shown } = this.#player;
    const isMoving = state.pending || status === "playing" || status === "loading";
    return isMoving || shown?.frame.isRough ? null : shown;
  }

  /**
   * @param {Shown} shown
   * @param {AbortSignal} life
   */
  async #request(shown, life) {
    const link = this.#reference();
    const query = { link, frame: shown.frame, isWanted: () => !life.aborted };
    this.#state.error = "";
    await sleep(REST_MILLISECONDS);
    try {
      const report = await this.#player.source.answers.scores?.(query);
      if (report && !life.aborted) this.#state.answer = { ...report, shown, link };
    } catch (error) {
      if (!life.aborted) this.#state.error = /** @type {Error} */ (error).message;
    }
  }
}
