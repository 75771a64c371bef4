/** A player's line to the server: it asks through Dash, and fetches frames until they end. */

/** @import { Run } from "./run.js" */

import { sleep, wake } from "../lib/live.js";
import { fetchPacket } from "../lib/packets.js";
import { say } from "../lib/translation.js";

const RETRY_MILLISECONDS = 700;
const RESTART_MILLISECONDS = 100;
/** After this long unknown to the server, a request was lost or the server has restarted. */
const LOST_MILLISECONDS = 1500;

export class Channel {
  /** How many times a request had to be sent again. */
  retries = 0;
  #key;
  #secret = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "0");
  #number = 0;
  #askedAt = 0;
  #following = new AbortController();

  /** @param {string} key the player's key in Dash's layout */
  constructor(key) {
    this.#key = key;
  }

  /**
   * Fill a run with its frames, in place of the one before. Runs repeat exactly, so after any
   * fault it is enough to ask again and go on from the last frame.
   * @param {Run} run
   * @returns {Promise<boolean>} whether the run came to its end, rather than being replaced
   */
  async follow(run) {
    const { signal } = this.#restart();
    this.#ask(run.link);
    while (run.state === "running" && !signal.aborted) {
      const values = { since: run.next, ...(!run.scene && { scene: 1 }) };
      const path = `/runs/${this.#secret}/${this.#number}`;
      const packet = await fetchPacket(path, values, { signal }).catch(() => null);
      if (signal.aborted) break;
      if (packet) run.receive(packet);
      run.isStalled = !packet || packet.state === "busy";
      if (!packet) run.message = say("The server is not answering. Trying again…");
      else if (run.isStalled) run.message = say("The server is busy. Trying again in a moment…");
      wake();

      if (run.isStalled) await sleep(RETRY_MILLISECONDS * (1 + Math.random()));
      else if (packet.state === "stopped") await sleep(RESTART_MILLISECONDS);
      if (this.#wasDropped(packet?.state) && !signal.aborted) {
        this.retries += 1;
        this.#ask(run.link);
      }
    }
    return !signal.aborted;
  }

  /** Stop fetching. The server ends a run that nobody fetches. */
  close() {
    this.#following.abort();
  }

  /** Stop fetching, and tell the server at once. */
  leave() {
    this.close();
    this.#ask(null);
  }

  #restart() {
    this.close();
    this.#following = new AbortController();
    return this.#following;
  }

  /** @param {string | undefined} state */
  #wasDropped(state) {
    if (state === "unknown") return performance.now() - this.#askedAt > LOST_MILLISECONDS;
    return state === "busy" || state === "stopped";
  }

  /** @param {string | null} link */
  #ask(link) {
    this.#number += 1;
    this.#askedAt = performance.now();
    const data = { player: this.#secret, number: this.#number, link };
    window.dash_clientside.set_props({ type: "run-request", key: this.#key }, { data });
  }
}
