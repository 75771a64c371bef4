/** The question on the screen: its options, the count as it rises, and then the bars. */

/** @import { Poll } from "./room.js" */

import { fill, h, icon, iconButton, textButton } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { markPage } from "../../lib/site.js";
import { format, say, sayPlural } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";
import { questionOn } from "../lessons/quiz.js";
import { choose } from "./follower.js";
import { screenOf, trueOrFalse } from "./lesson-questions.js";
import { letterOf } from "./question-form.js";
import { advanceQuestion, markAnswer, withdrawQuestion } from "./questions.js";
import { isFollower, isLeading, room } from "./room.js";

/** @param {AbortSignal} signal */
export function card(signal) {
  const element = h("section", {
    class: "poll",
    "aria-label": say("Question"),
    "aria-live": "polite",
  });
  watchScoped(
    signal,
    () => [room.poll, screenOf(room.poll), isFollower()],
    (life) => {
      const [{ poll }, hadFocus] = [room, element.contains(document.activeElement)];
      const isBesideMap = Boolean(poll && poll.question.hold !== "none");
      if (poll) markPage(life, "data-poll", isBesideMap ? "beside-map" : "in-dock");
      element.classList.remove("folded");
      element.classList.toggle("beside-map", isBesideMap);
      element.classList.toggle("from-slide", Boolean(screenOf(poll)));
      fill(element, ...(poll ? parts(poll, element, life) : []));
      if (hadFocus && !isFollower()) element.querySelector("button")?.focus();
    },
  );
  return element;
}

/**
 * @param {Poll} poll
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
function parts(poll, element, signal) {
  const { text, options, explanation } = wordsOf(poll);
  const rows = options.map((words, index) => option(poll, words, index, signal));
  const isLong = options.some((words) => words.length > 16);
  const isUnmarked = canMark(poll) && poll.question.answer === null;
  return [
    h("div", { class: "poll-text" }, text),
    h("div", { class: "poll-tools" }, ...(isFollower() ? [folder(element)] : tools(poll))),
    h("div", { class: `poll-options ${isLong ? "long" : ""}` }, ...rows),
    poll.isRevealed && explanation && h("div", { class: "poll-explanation" }, explanation),
    isUnmarked && h("small", { class: "poll-hint" }, say("If an option is right, press it.")),
    progress(poll, signal),
  ];
}

/**
 * A lesson's statement is in the reader's own language, with its equations, if the page has it.
 * @param {Poll} poll
 */
function wordsOf(poll) {
  const screen = screenOf(poll);
  const own = screen && questionOn(screen);
  const copy = (/** @type {Element} */ prose) =>
    h("div", {}, ...[...prose.childNodes].map((node) => node.cloneNode(true)));
  const { text, options, explanation } = poll.question;
  return {
    text: own ? copy(own.text) : text,
    options: poll.source ? trueOrFalse() : options,
    explanation: own ? copy(own.explanation) : explanation,
  };
}

/**
 * @param {Poll} poll
 * @param {string} words
 * @param {number} index
 * @param {AbortSignal} signal
 */
function option(poll, words, index, signal) {
  const { question, isRevealed, tally } = poll;
  const isRight = isRevealed && question.answer === index;
  const tick = h("span", { role: "img", "aria-label": say("Right.") }, icon("check"));
  const letter = h("span", { class: "poll-letter" }, isRight ? tick : letterOf(index));
  const isBallot = isFollower() && !isRevealed;
  const act = isBallot ? choose : canMark(poll) && markAnswer;
  const attributes = act ? { type: "button", onclick: () => act(index) } : {};
  const row = h(act ? "button" : "div", attributes, letter, h("span", {}, words));
  row.className = `poll-option ${isRight ? "right" : ""}`;
  if (isRevealed && tally && sum(tally) > 0) {
    const share = tally[index] / sum(tally);
    row.style.setProperty("--share", String(share));
    const percent = h("strong", {}, format(share, { style: "percent" }));
    row.append(h("span", { class: "poll-share" }, percent, h("small", {}, String(tally[index]))));
  }
  watch(
    signal,
    () => [room.choice],
    () => {
      row.classList.toggle("chosen", room.choice === index);
      if (act) row.ariaPressed = String(isBallot ? room.choice === index : isRight);
    },
  );
  return row;
}

/**
 * A question that was typed in front of the class gets its right option only after the reveal.
 * @param {Poll} poll
 */
function canMark({ isRevealed, source }) {
  return isLeading() && isRevealed && !source;
}

/** @param {Poll} poll */
function tools({ isRevealed }) {
  const close = iconButton("close", say("Put the question away"), withdrawQuestion);
  if (!isRevealed) return [textButton(say("Reveal"), advanceQuestion, "btn-primary"), close];
  const [href, title] = [routeUrl(`/rooms/${room.code}/answers.csv`), say("Download the answers")];
  const attributes = { href, title, "aria-label": title, download: "", class: "tool" };
  return [isLeading() && h("a", attributes, icon("download")), close];
}

/**
 * A button that folds the card down to one line, and gives a small screen back to the map.
 * @param {HTMLElement} element
 */
function folder(element) {
  const button = iconButton("forward", say("Fold or unfold the question"), () => {
    button.ariaExpanded = String(!element.classList.toggle("folded"));
  });
  button.ariaExpanded = "true";
  button.classList.add("poll-folder");
  return button;
}

/**
 * @param {Poll} poll
 * @param {AbortSignal} signal
 */
function progress(poll, signal) {
  const line = h("p", { class: "poll-progress" });
  const words = () => (isFollower() ? ownAnswer(poll) : isLeading() ? answersSoFar(poll) : "");
  watch(
    signal,
    () => [words()],
    () => {
      line.classList.toggle("counting", isLeading() && !poll.isRevealed);
      fill(line, words());
    },
  );
  return line;
}

/** @param {Poll} poll */
function answersSoFar({ tally }) {
  if (tally) return sayPlural("{count} answer", "{count} answers", { count: sum(tally) });
  const { answers: count, present } = room;
  return say("Answers: {count} of {total}", { count, total: Math.max(count, present) });
}

/** @param {Poll} poll */
function ownAnswer({ isRevealed, question: { answer } }) {
  const { choice, sentChoice, problem } = room;
  if (problem) return problem;
  if (choice === null) return isRevealed ? "" : say("Choose one. Answers are anonymous.");
  if (!isRevealed)
    return choice === sentChoice
      ? say("Counted. You can change it until the reveal.")
      : say("Sending…");
  const chosen = say("You chose {letter}.", { letter: letterOf(choice) });
  return choice === answer ? `${chosen} ${say("Right.")}` : chosen;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
