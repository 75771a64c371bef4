/** Requests whose refusal is a sentence for the user. */

import { sleep } from "./live.js";
import { say } from "./translation.js";

const NO_ANSWER = 0;
export const BUSY = 503;
const FIRST_PAUSE_MILLISECONDS = 150;
const MAX_PAUSE_MILLISECONDS = 1200;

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
 * @param {string} path
 * @param {Record<string, string | number>} [values]
 */
export function address(path, values = {}) {
  return `${path}?${new URLSearchParams({ ...values, lang: document.documentElement.lang })}`;
}

/**
 * @param {number} status 0 if there was no answer
 * @param {{ message?: string } | null} answer
 */
export function refusal(status, answer) {
  if (answer?.message) return new RequestError(answer.message, status);
  if (status === NO_ANSWER)
    return new RequestError(say("The connection to the server was lost. Try again."), status);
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
  throw refusal(response?.status ?? NO_ANSWER, await response?.json().catch(() => null));
}

/**
 * Send again for as long as the server is busy or out of reach. Any other refusal is thrown.
 * @template Answer
 * @param {() => Promise<Answer>} send
 * @param {(reason: RequestError) => void} [onWait] throw from it to give up
 * @returns {Promise<Answer>}
 */
export async function retry(send, onWait) {
  for (
    let pause = FIRST_PAUSE_MILLISECONDS;
    ;
    pause = Math.min(2 * pause, MAX_PAUSE_MILLISECONDS)
  ) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof RequestError && [NO_ANSWER, BUSY].includes(error.status))) throw error;
      onWait?.(error);
      await sleep(pause * (1 + Math.random()));
    }
  }
}
