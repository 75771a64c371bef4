/** Questions to `app/features/lessons/routes.py`. */

import { address, request } from "../../lib/requests.js";

/**
 * @param {string} path
 * @param {object} question
 * @returns {Promise<any>} the answer, or `{ error }`
 */
export async function ask(path, question) {
  try {
    return await (
      await request(address(path), { method: "POST", body: JSON.stringify(question) })
    ).json();
  } catch (refusal) {
    return { error: /** @type {Error} */ (refusal).message };
  }
}
