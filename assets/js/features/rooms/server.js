/** Requests to `app/features/rooms/routes.py`. */

import { BUSY, fetchJson, RequestError, requestError } from "../../lib/requests.js";

/** On a network that has dropped, a request would otherwise hang for minutes. */
const TIMEOUT_MILLISECONDS = 8000;

/**
 * @template Answer
 * @param {"POST" | "PUT" | "DELETE"} method
 * @param {string} path under /rooms
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export function send(method, path, body) {
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  return fetchJson(`/rooms${path}`, {}, { method, signal, body: JSON.stringify(body) });
}

/**
 * Whether the server said no, so that asking again is of no use. Anything else is the network's.
 * @param {unknown} error
 * @returns {error is RequestError}
 */
export function isRefusal(error) {
  return error instanceof RequestError && error.status >= 400 && error.status !== BUSY;
}

/** @param {unknown} error */
export function reasonFor(error) {
  return (error instanceof RequestError ? error : requestError(0, null)).message;
}
