/** The scores of a player's frame, asked for once that frame has come to rest. */

/** @import { Figure } from "../../lib/charts.js" */
/** @import { Player, Shown } from "../../run/player.js" */

import { live, sleep, watch } from "../../lib/live.js";
import { fetchPacket } from "../../lib/packets.js";
import { retry } from "../../lib/requests.js";

/**
 * `app/features/scores/routes.py` writes these.
 * @typedef {{ name: string, title: string, meaning: string, higherIsBetter: boolean }} Entry
 * @typedef {{ scores: Entry[], charts: Entry[] }} Glossary
 *
 * @typedef {object} Report
 * @property {Record<string, number | null>} values
 * @property {Record<string, Figure>} figures
 * @property {string[]} sampled the names of those estimated from a sample
 * @property {string[]} notes
 */

const REST_MILLISECONDS = 200;

/** @type {Promise<any>} A page asks one question at a time, however many maps it has. */
let queue = Promise.resolve();

/** @type {Promise<Glossary> | undefined} */
let fetchedGlossary;

/**
 * What each score is called, and its one sentence.
 * @returns {Promise<Glossary>}
 */
export function glossary() {
  fetchedGlossary ??= retry(() => fetchPacket("/scores/glossary", {}));
  return fetchedGlossary;
}

export class Scoring {
  #state = live({
    /** @type {(Report & { shown: Shown, link: string }) | null} */
    answer: null,
    refusal: "",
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
    let wanted = new AbortController();
    watch(
      signal,
      () => [this.#resting, this.#reference()],
      () => {
        wanted.abort();
        wanted = new AbortController();
        const shown = this.#resting;
        if (shown && !this.isCurrent) this.#ask(shown, AbortSignal.any([signal, wanted.signal]));
      },
    );
  }

  /** The latest scores of the run on show, which may be those of an earlier frame. */
  get report() {
    const { answer } = this.#state;
    const { run, coming } = this.#player.state;
    return !coming && answer?.shown.run === run && answer.link === this.#reference()
      ? answer
      : null;
  }

  /** Whether the report is of the very frame on show. */
  get isCurrent() {
    return this.report !== null && this.report.shown.frame === this.#player.shown?.frame;
  }

  /** Whether the frame on show is at rest and its scores are on their way. */
  get isWaiting() {
    return this.#resting !== null && !this.isCurrent && !this.refusal;
  }

  /** Why the server would not score the frame, if it would not. */
  get refusal() {
    return this.#state.refusal;
  }

  get #resting() {
    const { status, state, shown } = this.#player;
    return state.coming || status === "playing" || status === "loading" ? null : shown;
  }

  /**
   * A question once sent is heard out, since the server would go on with it anyway.
   * @param {Shown} shown
   * @param {AbortSignal} unwanted
   */
  async #ask(shown, unwanted) {
    const link = this.#reference();
    const options = { method: "POST", body: shown.frame.positions.slice() };
    const send = () => {
      const answer = queue.then(
        () => !unwanted.aborted && fetchPacket("/scores", { link }, options),
      );
      queue = answer.catch(() => {});
      return answer;
    };
    this.#state.refusal = "";
    await sleep(REST_MILLISECONDS);
    try {
      const answer = await retry(send);
      if (!unwanted.aborted) this.#state.answer = { ...answer, shown, link };
    } catch (error) {
      if (!unwanted.aborted) this.#state.refusal = /** @type {Error} */ (error).message;
    }
  }
}
