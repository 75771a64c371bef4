/** The server as a `RunSource`: a Dash callback starts a run, and plain requests fetch the rest. */

/** @import { Answers, Demand, Glossary, Query, RunSource } from "./source.js" */
/** @import { Run } from "./run.js" */
/** @import { WirePacket } from "./compression.js" */

import { setStore } from "../lib/dash.js";
import { when } from "../lib/live.js";
import { fetchPacket } from "../lib/packets.js";
import { backOff, retry } from "../lib/requests.js";
import { say } from "../lib/translation.js";
import { FRAME_COLOURS } from "./columns.js";
import { decompress } from "./compression.js";
import { MAX_ITERATIONS } from "./interference.js";

/** Seconds of playback: with less than `least` in hand, a player fetches up to `most`. */
const AHEAD = { least: 1.5, most: 3 };
/** A request that the server has not heard of after this many fetches was lost. */
const MAX_UNHEARD = 3;
/** A browser has six connections, and the callbacks that start runs need some of them. */
const MAX_FETCHES = 4;

/** @implements {RunSource} */
export class ServerSource {
  answers = serverAnswers;
  #key;
  #secret = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "0");
  #requestNumber = 0;
  /** How many more fetches may find that the latest request has not arrived yet. */
  #patience = 0;
  /** @type {WeakSet<Run>} those whose sample of P is exact */
  #detailed = new WeakSet();

  /** @param {string} key the player's key in Dash's layout */
  constructor(key) {
    this.#key = key;
  }

  /**
   * Runs repeat exactly, so after any fault, or a pause in which the server forgot this player, it
   * is enough to request the run again and go on from the last frame.
   * @param {Run} run
   * @param {Demand} demand
   */
  async follow(run, { signal, reach }) {
    const needsMore = () => !this.#detailed.has(run) || run.next <= reach(AHEAD.least);
    let [isRequested, failures] = [false, 0];
    while (run.state === "running") {
      if (!needsMore()) await when(needsMore, signal);
      if (signal.aborted) return;
      // The two halves of P are large, so each comes with as few frames as there can be.
      const ahead = Math.min(Math.ceil(reach(AHEAD.most)), MAX_ITERATIONS);
      const span = { since: run.next, until: this.#detailed.has(run) ? ahead : run.next };
      if (!isRequested) this.#request(run.link, span);
      const packet = await this.#fetch(run, span, signal);
      if (signal.aborted) return;

      this.#patience = packet?.state === "unknown" ? this.#patience - 1 : 0;
      if (!packet) run.stall(say("The server is not answering. Trying again…"));
      else if (packet.state === "busy")
        run.stall(say("The server is busy. Trying again in a moment…"));
      else if (packet.state !== "unknown") {
        const parts = await decompress(packet, run.scene);
        if (signal.aborted) return;
        if (packet.detail) this.#detailed.add(run);
        run.receive({ ...packet, ...parts, state: packet.state });
      }
      const wasDropped = packet?.state === "unknown" && this.#patience <= 0;
      isRequested = !wasDropped && packet?.state !== "busy";
      if (!packet || packet.state === "busy" || packet.isCrowded) await backOff(++failures);
      else failures = 0;
    }
  }

  /** Tell the server at once. Untold, it ends a run once nobody has fetched it for a while. */
  release() {
    this.#request(null);
  }

  /**
   * @param {string | null} link
   * @param {{ since: number, until: number }} [span]
   */
  #request(link, span) {
    this.#requestNumber += 1;
    this.#patience = MAX_UNHEARD;
    const request = { player: this.#secret, number: this.#requestNumber, link, ...span };
    setStore({ type: "run-request", key: this.#key }, request);
  }

  /**
   * @param {Run} run
   * @param {{ since: number, until: number }} span
   * @param {AbortSignal} signal
   * @returns {Promise<WirePacket | null>} null if there was no answer
   */
  #fetch(run, span, signal) {
    const lacking = run.scene ? "detail" : "scene";
    const values = {
      ...span,
      ...(!this.#detailed.has(run) && { [lacking]: 1 }),
      ...(this.#patience > 0 && { new: 1 }),
    };
    const path = `/runs/${this.#secret}/${this.#requestNumber}`;
    return inTurn(() => fetchPacket(path, values, { signal }).catch(() => null));
  }
}

/** @type {Set<Promise<unknown>>} */
const fetches = new Set();

/**
 * @template Answer
 * @param {() => Promise<Answer>} send never rejects
 */
async function inTurn(send) {
  while (fetches.size >= MAX_FETCHES) await Promise.race(fetches);
  const answer = send().finally(() => fetches.delete(answer));
  fetches.add(answer);
  return answer;
}

/** @type {Promise<unknown>} A page has one frame scored at a time, however many maps it shows. */
let scoreQueue = Promise.resolve();
/** @type {Promise<Glossary> | undefined} */
let glossary;

/** @type {Answers} */
export const serverAnswers = {
  form: ({ link, isWanted }) =>
    retry(async () => (isWanted() ? fetchPacket("/inspect/form", { link }) : null)),
  frame: (query) => retry(() => send("/runs/frame", query, {})),
  point: (query, index) => retry(() => send("/inspect/point", query, { index })),
  colours: (query, colour) =>
    FRAME_COLOURS.includes(colour)
      ? retry(() => send(`/inspect/${colour}`, query, {}, withMap(query)))
      : retry(() => send("/inspect/colours", query, {})),
  images: (query, index, every) =>
    retry(() => send("/inspect/images", query, { index, ...(every && { every }) })),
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
  return { method: "POST", body: new Blob([frame.positions.slice()]) };
}
