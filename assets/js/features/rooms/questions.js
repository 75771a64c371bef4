/** Putting a question to the class: on this screen, and on the phones if this tab leads a room. */

/** @param {import("./question-form.js").Question} _question */
export function putQuestion(_question) {}

/** Reveal an open question, or put a revealed one away. False if there is none. */
export function advanceQuestion() {
  return false;
}

export function withdrawQuestion() {}
