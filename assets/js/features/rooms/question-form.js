/** The fields of a typed question. Their limits are those of `app/features/rooms/question.py`. */

import { fill, h, iconButton, textButton, uniqueId } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";
import { isSeenByClass } from "./room.js";

/**
 * @typedef {"none" | "colours" | "run"} Hold what is held back until the reveal
 *
 * @typedef {object} Question
 * @property {string} text
 * @property {string[]} options
 * @property {number | null} [answer] the index of the right option, if one is
 * @property {string} [explanation]
 * @property {Hold} hold
 */

export const LIMITS = { text: 500, option: 120, explanation: 1000, options: 6 };
const MIN_OPTIONS = 2;

/** @param {number} index */
export const letterOf = (index) => String.fromCharCode(65 + index);

/**
 * Fields to put inside a `<form>`, which then refuses a question that is half written.
 * `read` gives null while they are empty, which `isRequired` forbids. On a projector the right
 * option and the explanation are kept, but out of sight until they are asked for.
 * @param {Question | null} question
 * @param {boolean} [isRequired]
 */
export function questionForm(question, isRequired = false) {
  const text = textArea(question?.text, LIMITS.text);
  const explanation = textArea(question?.explanation, LIMITS.explanation);
  const holds = { none: say("Nothing"), colours: say("The colours"), run: say("The run") };
  const hold = h(
    "select",
    { class: "form-select" },
    ...Object.entries(holds).map(([value, label]) => h("option", { value }, label)),
  );
  hold.value = question?.hold ?? "none";

  const group = uniqueId();
  const list = h("div", { class: "question-options" });
  const more = textButton(say("Add an option"), () => {
    rows.push(optionRow("", false));
    showRows();
    rows.at(-1)?.words.focus();
  });
  const noAnswer = h("input", { type: "radio", name: group, class: "form-check-input" });
  let rows = (question?.options ?? ["", ""]).map((o, i) => optionRow(o, i === question?.answer));

  /**
   * @param {string} value
   * @param {boolean} isRight
   */
  function optionRow(value, isRight) {
    const right = h("input", { type: "radio", name: group, class: "form-check-input secret" });
    right.checked = isRight;
    const words = h("input", { type: "text", class: "form-control", maxlength: LIMITS.option });
    words.value = value;
    const remove = iconButton("close", say("Remove this option"), () => {
      rows = rows.filter((row) => row.words !== words);
      showRows();
      more.focus();
    });
    return { right, words, remove, element: h("div", {}, right, words, remove) };
  }

  function showRows() {
    for (const [index, { right, words, remove }] of rows.entries()) {
      const letter = letterOf(index);
      words.placeholder = words.ariaLabel = say("Option {letter}", { letter });
      right.title = right.ariaLabel = say("{letter} is right", { letter });
      remove.hidden = rows.length <= MIN_OPTIONS;
    }
    fill(list, ...rows.map((row) => row.element));
    more.hidden = rows.length >= LIMITS.options;
    noAnswer.checked = !rows.some(({ right }) => right.checked);
    validate();
  }

  const written = () => rows.filter(({ words }) => words.value.trim());
  const isEmpty = () => !(text.value.trim() || explanation.value.trim() || written().length);

  function validate() {
    const isDue = isRequired || !isEmpty();
    text.setCustomValidity(isDue && !text.value.trim() ? say("Write the question.") : "");
    for (const { words, right } of rows) {
      const isNeeded = right.checked || written().length < MIN_OPTIONS;
      const isMissing = isDue && isNeeded && !words.value.trim();
      words.setCustomValidity(isMissing ? say("Write this option.") : "");
    }
  }

  /** @returns {Question | null} */
  function read() {
    if (isEmpty()) return null;
    const answer = written().findIndex(({ right }) => right.checked);
    return {
      text: text.value.trim(),
      options: written().map(({ words }) => words.value.trim()),
      answer: answer < 0 ? null : answer,
      explanation: explanation.value.trim(),
      hold: /** @type {Hold} */ (hold.value),
    };
  }

  const uncover = textButton(say("Show them"), () => {
    element.classList.remove("discreet");
    rows[0].right.focus();
  });
  const caution = say(
    "The class can see this screen, so the right option and the explanation are hidden. You can mark the right option after the reveal.",
  );
  const element = h(
    "div",
    { class: `question-form ${isSeenByClass() ? "discreet" : ""}`, oninput: validate },
    field(say("Question"), text, LIMITS.text),
    h(
      "fieldset",
      {},
      h(
        "legend",
        {},
        h("span", { class: "secret" }, say("Options, with the right one marked")),
        h("span", { class: "instead" }, say("Options")),
        limitNote(LIMITS.option),
      ),
      list,
      h(
        "div",
        { class: "question-more" },
        h("label", { class: "secret" }, noAnswer, say("None is right")),
        more,
      ),
    ),
    field(say("Explanation, shown at the reveal"), explanation, LIMITS.explanation, "secret"),
    h("label", {}, h("span", {}, say("Held back until the reveal")), hold),
    h("div", { class: "question-caution instead" }, h("small", {}, caution), uncover),
  );
  showRows();
  return { element, read };
}

/**
 * @param {string | undefined} value
 * @param {number} maxlength
 */
function textArea(value, maxlength) {
  return h("textarea", { class: "form-control", rows: 2, maxlength }, value);
}

/**
 * @param {string} label
 * @param {Element} input
 * @param {number} limit
 */
function field(label, input, limit, className = "") {
  return h("label", { class: className }, h("span", {}, label, limitNote(limit)), input);
}

/** @param {number} most */
function limitNote(most) {
  return h("small", { "aria-hidden": true }, say("{most} characters at most", { most }));
}
