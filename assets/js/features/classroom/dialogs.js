/** The dialogs in which a view is described, and those that ask before going on. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Limits, Words } from "./server.js" */

import { titledDialog } from "../../lib/dialog.js";
import { fill, h, textButton } from "../../lib/dom.js";
import { TaskRunner } from "../../lib/task-runner.js";
import { say } from "../../lib/translation.js";
import { questionForm } from "../rooms/question-form.js";

/**
 * A dialog that leaves the page when it is closed.
 * @param {string} title
 * @param {string} className
 */
function passingDialog(title, className) {
  const life = new AbortController();
  const made = titledDialog(title, `classroom-dialog ${className}`, life.signal);
  made.dialog.addEventListener("close", () => life.abort());
  return made;
}

/**
 * Open a form. It stays open, with all that was typed, until `submit` succeeds.
 * @param {string} title
 * @param {string} action the label of its button
 * @param {Child[]} fields
 * @param {() => Promise<unknown>} submit
 */
export function openForm(title, action, fields, submit) {
  const { dialog, body } = passingDialog(title, "form");
  const tasks = new TaskRunner(dialog);
  const button = h("button", { class: "btn btn-primary" }, action);
  const cancel = textButton(say("Cancel"), () => dialog.close());
  const foot = h("div", { class: "dialog-foot" }, cancel, button);
  const form = h("form", {}, ...fields, tasks.error, foot);
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    const hasFailed = await tasks.run(submit);
    button.disabled = false;
    if (hasFailed) tasks.error.scrollIntoView({ block: "center" });
    else dialog.close();
  };
  fill(body, form);
  dialog.showModal();
  form.querySelector("input")?.select();
  form.querySelector("input")?.focus();
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 * @param {string} [hint]
 */
export function field(label, input, hint) {
  return h("label", { class: "class-field" }, label, input, hint && h("small", {}, hint));
}

/**
 * The fields for a view's title, note and question. Text that is too long is not cut off as it is
 * pasted: the server refuses it, and names the limit.
 * @param {Words} words
 * @param {Limits} limits
 */
export function wordFields(words, limits) {
  const title = h("input", {
    type: "text",
    class: "form-control",
    required: "",
    value: words.title,
  });
  const note = h("textarea", { class: "form-control", rows: 3 }, words.note);
  const question = questionForm(words.question);
  const wanted = h("input", { type: "checkbox", class: "form-check-input" });
  const asking = h("fieldset", {}, question.element);
  wanted.checked = Boolean(words.question);
  wanted.onchange = () => showQuestion();
  function showQuestion() {
    asking.hidden = asking.disabled = !wanted.checked;
  }
  showQuestion();
  const [titleHint, noteHint] = [
    say("Up to {most} characters.", { most: limits.title }),
    say("Up to {most} characters. It goes on your homework page, but not on the projector.", {
      most: limits.note,
    }),
  ];
  return {
    fields: [
      field(say("Title"), title, titleHint),
      field(say("Note"), note, noteHint),
      h("label", { class: "check" }, wanted, say("Ask the class a question first")),
      asking,
    ],
    /** @returns {Words} */
    read: () => ({
      title: title.value,
      note: note.value,
      question: wanted.checked ? question.read() : null,
    }),
  };
}

/**
 * Ask which way to go on.
 * @template {string} Choice
 * @param {string} title
 * @param {Child[]} content
 * @param {[Choice, string][]} choices with their labels, the safest last
 * @returns {Promise<Choice | null>} null if the user cancels
 */
export function choose(title, content, choices) {
  const { dialog, body } = passingDialog(title, "choice");
  const buttons = choices.map(([value, label], index) => {
    const style = index === choices.length - 1 ? "btn-primary" : "btn-quiet";
    return textButton(label, () => dialog.close(value), style);
  });
  const cancel = textButton(say("Cancel"), () => dialog.close());
  fill(body, ...content, h("div", { class: "dialog-foot" }, cancel, ...buttons));
  dialog.showModal();
  buttons.at(-1)?.focus();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(/** @type {Choice} */ (dialog.returnValue) || null);
  });
}
