/** Requests to the server. One that fails gives a sentence for the user. */

import { sleep } from "./live.js";
import { say } from "./translation.js";
import { routeUrl } from "./urls.js";

const NO_ANSWER = 0;
/** What a proxy answers for a server that does not. */
const GATEWAY_FAILURES = [502, 504];
export const BUSY = 503;
const FIRST_PAUSE_MILLISECONDS = 150;
const MAX_PAUSE_MILLISECONDS = 2400;

/** Its message is in the page's language. */
export class RequestError extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   */
  constructor(message, status = 400) {
    super(message);
    this.status = status;
  }
}

/**
 * The error for a failed request, in the server's own words if it gave some.
 * @param {number} status 0 if there was no answer
 * @param {{ message?: string } | null} answer
 */
export function requestError(status, answer) {
  if (answer?.message) return new RequestError(answer.message, status);
  if (status === NO_ANSWER || GATEWAY_FAILURES.includes(status))
    return new RequestError(say("The connection to the server was lost. Try again."), NO_ANSWER);
  if (status === 413) return new RequestError(say("This is more than the server accepts."), status);
  return new RequestError(say("The server failed. Its log has the details."), status);
}

/**
 * Rejects with a `RequestError` unless all went well.
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function request(url, options) {
  const response = await fetch(url, options).catch(() => null);
  options?.signal?.throwIfAborted();
  if (response?.ok) return response;
  throw requestError(response?.status ?? NO_ANSWER, await response?.json().catch(() => null));
}

/**
 * Fetch JSON in the page's language. Rejects as `request` does.
 * @template Answer what the route returns, which the caller declares
 * @param {string} path
 * @param {Record<string, string | number>} [values]
 * @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export async function fetchJson(path, values, options) {
  return (await request(routeUrl(path, values), options)).json();
}

/**
 * Send again for as long as the server is busy or out of reach. Any other error is thrown.
 * @template Answer
 * @param {() => Promise<Answer>} send
 * @param {(reason: RequestError) => void} [onWait] throw from it to give up
 * @returns {Promise<Answer>}
 */
export async function retry(send, onWait) {
  for (let failures = 0; ; failures++) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof RequestError && [NO_ANSWER, BUSY].includes(error.status))) throw error;
      onWait?.(error);
      await backOff(failures);
    }
  }
}

/**
 * Wait twice as long after each failure, and partly at random, so that a crowd spreads out.
 * @param {number} failures how many came before this one
 */
export function backOff(failures) {
  const pause = Math.min(FIRST_PAUSE_MILLISECONDS * 2 ** failures, MAX_PAUSE_MILLISECONDS);
  return sleep(pause * (1 + Math.random()));
}
