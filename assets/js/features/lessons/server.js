/** Requests to `app/features/lessons/routes.py`. */

import { fetchJson, RequestError } from "../../lib/requests.js";

/**
 * Post a figure's question. A failure is an answer too, since the figure shows it in place.
 * @template Answer
 * @param {string} path
 * @param {object} question
 * @returns {Promise<Answer | { error: string }>}
 */
export async function post(path, question) {
  try {
    return await fetchJson(path, {}, { method: "POST", body: JSON.stringify(question) });
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    return { error: error.message };
  }
}
