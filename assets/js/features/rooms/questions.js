/** Putting a question to the class: on this screen, and on the phones if this tab leads a room. */

/** @import { Question } from "./question-form.js" */

import { titledDialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { watchScoped } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { applyHold } from "./hold.js";
import { questionForm } from "./question-form.js";
import { isFollower, room } from "./room.js";

/**
 * The question that is open already stays as it is, with its answers, as after a reload.
 * @param {Question} question
 * @param {string} [source] the slide that it comes from
 */
export function putQuestion(question, source = "") {
  const { poll } = room;
  const words = (/** @type {Question} */ { text, options }) => JSON.stringify([text, options]);
  if (isFollower() || (poll && !poll.isRevealed && words(poll.question) === words(question)))
    return;
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  Object.assign(room, { poll: { id, question, source, isRevealed: false }, answers: 0 });
  applyHold();
}

/** Reveal an open question, or put a revealed one away. False if there is none. */
export function advanceQuestion() {
  const { poll } = room;
  if (!poll || isFollower()) return false;
  room.poll = poll.isRevealed ? null : { ...poll, isRevealed: true };
  applyHold();
  return true;
}

/**
 * Mark an option of the revealed question as the right one, or take its mark away.
 * @param {number} index
 */
export function markAnswer(index) {
  const { poll } = room;
  if (!poll) return;
  const answer = poll.question.answer === index ? null : index;
  room.poll = { ...poll, question: { ...poll.question, answer } };
}

export function withdrawQuestion() {
  if (isFollower()) return;
  room.poll = null;
  applyHold();
}

/** @param {Question | null} draft */
export function typeQuestion(draft) {
  const { dialog, body } = titledDialog(say("Ask the class"), "asking");
  const fields = questionForm(draft, true);
  const submit = h("button", { class: "btn btn-primary" }, say("Ask"));
  const form = h("form", {}, fields.element, h("div", { class: "dialog-foot" }, submit));
  form.onsubmit = (event) => {
    event.preventDefault();
    const question = fields.read();
    dialog.close();
    if (question) putQuestion(question);
  };
  body.append(form);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  form.querySelector("textarea")?.focus();
}

/** @param {AbortSignal} signal */
export function advanceByClicker(signal) {
  const isAsking = () => Boolean(room.poll) && !isFollower();
  const shortcut = {
    keys: ["ArrowRight", "PageDown"],
    label: say("Reveal the answers, then put the question away"),
    act: (/** @type {KeyboardEvent} */ { repeat }) => repeat || advanceQuestion(),
    isUrgent: true,
  };
  watchScoped(
    signal,
    () => [isAsking()],
    (life) => isAsking() && addShortcuts(life, shortcut),
  );
}
