/** The server as a `RunSource`: a Dash callback starts a run, and plain requests fetch the rest. */

/** @import { Answers, Demand, Glossary, Query, RunSource } from "./source.js" */
/** @import { Run } from "./run.js" */
/** @import { RunPacket } from "./types.js" */

import { setStore } from "../lib/dash.js";
import { sleep } from "../lib/live.js";
import { fetchPacket } from "../lib/packets.js";
import { retry } from "../lib/requests.js";
import { say } from "../lib/translation.js";

const RETRY_MILLISECONDS = 700;
const RESTART_MILLISECONDS = 100;
/** A request that the server has not heard of for this long was lost, or the server restarted. */
const LOST_MILLISECONDS = 1500;

/** @implements {RunSource} */
export class ServerSource {
  answers = serverAnswers;
  #key;
  #secret = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "0");
  #requestNumber = 0;
  #requestedAt = 0;

  /** @param {string} key the player's key in Dash's layout */
  constructor(key) {
    this.#key = key;
  }

  /**
   * Runs repeat exactly, so after any fault it is enough to request the run again and go on from
   * the last frame.
   * @param {Run} run
   * @param {Demand} demand
   */
  async follow(run, { signal }) {
    this.#request(run.link);
    while (run.state === "running" && !signal.aborted) {
      const values = { since: run.next, ...(!run.scene && { scene: 1 }) };
      const path = `/runs/${this.#secret}/${this.#requestNumber}`;
      /** @type {RunPacket | null} */
      const packet = await fetchPacket(path, values, { signal }).catch(() => null);
      if (signal.aborted) return;
      if (!packet) run.stall(say("The server is not answering. Trying again…"));
      else if (packet.state === "busy")
        run.stall(say("The server is busy. Trying again in a moment…"));
      else run.receive(packet);

      if (run.isStalled) await sleep(RETRY_MILLISECONDS * (1 + Math.random()));
      else if (packet?.state === "stopped") await sleep(RESTART_MILLISECONDS);
      if (this.#wasDropped(packet?.state) && !signal.aborted) this.#request(run.link);
    }
  }

  /** Tell the server at once. Untold, it ends a run once nobody has fetched it for a while. */
  release() {
    this.#request(null);
  }

  /** @param {RunPacket["state"] | undefined} state */
  #wasDropped(state) {
    if (state === "unknown") return performance.now() - this.#requestedAt > LOST_MILLISECONDS;
    return state === "busy" || state === "stopped";
  }

  /** @param {string | null} link */
  #request(link) {
    this.#requestNumber += 1;
    this.#requestedAt = performance.now();
    const request = { player: this.#secret, number: this.#requestNumber, link };
    setStore({ type: "run-request", key: this.#key }, request);
  }
}

/** @type {Promise<unknown>} A page has one frame scored at a time, however many maps it shows. */
let scoreQueue = Promise.resolve();
/** @type {Promise<Glossary> | undefined} */
let glossary;

/** @type {Answers} */
export const serverAnswers = {
  form: ({ link, isWanted }) =>
    retry(async () => (isWanted() ? fetchPacket("/inspect/form", { link }) : null)),
  point: (query, index) => retry(() => send("/inspect/point", query, { index })),
  feature: (query, index) => retry(() => send("/inspect/feature", query, { index })),
  images: (query, index, every) =>
    retry(() => send("/inspect/images", query, { index, ...(every && { every }) })),
  shares: (query) => retry(() => send("/inspect/shares", query, {}, withMap(query))),
  scores: (query) =>
    retry(() => {
      /** @type {ReturnType<Answers["scores"]>} */
      const answer = scoreQueue.then(() => send("/scores", query, {}, withMap(query)));
      scoreQueue = Promise.allSettled([answer]);
      return answer;
    }),
  glossary() {
    glossary ??= retry(() => fetchPacket("/scores/glossary", {}));
    return glossary;
  },
};

/**
 * Send a query if it is still wanted. It is never aborted, since the server would work on anyway.
 * @template Packet
 * @param {string} path
 * @param {Query} query
 * @param {Record<string, number>} values
 * @param {RequestInit} [options]
 * @returns {Promise<Packet | null>}
 */
async function send(path, { link, frame, isWanted }, values, options) {
  if (!isWanted()) return null;
  return fetchPacket(path, { link, iteration: frame.iteration, ...values }, options);
}

/** @param {Query} query */
function withMap({ frame }) {
  return { method: "POST", body: frame.positions.slice() };
}
