/** A lesson's own questions and statements, put to a room. */

/** @import { Poll } from "./room.js" */

import { h, textButton } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { questionOn } from "../lessons/quiz.js";
import { currentSlides, reveal } from "../lessons/slides.js";
import { LIMITS } from "./question-form.js";
import { putQuestion, typeQuestion } from "./questions.js";
import { isLeading, room } from "./room.js";

/**
 * The screen that a poll comes from, if this page has it.
 * @param {Poll | null} poll
 */
export function screenOf(poll) {
  const [slug, anchor] = poll?.source.split("#") ?? [];
  return anchor && currentSlides()?.slug === slug ? document.getElementById(anchor) : null;
}

/** @param {AbortSignal} signal */
export function offerLessonQuestions(signal) {
  watchScoped(
    signal,
    () => [isLeading(), currentSlides()],
    (life) => isLeading() && addButtons(life),
  );
  // The slide must not give the answer before the room does, and gives it when the room has.
  watch(
    signal,
    () => [room.poll, currentSlides()],
    () => {
      document.querySelector("[data-asked]")?.removeAttribute("data-asked");
      const screen = screenOf(room.poll);
      if (screen && room.poll?.isRevealed) reveal(screen);
      else screen?.setAttribute("data-asked", "");
    },
  );
}

/** @param {AbortSignal} signal */
function addButtons(signal) {
  for (const screen of [...document.querySelectorAll(".screen")].filter(questionOn)) {
    const button = textButton(say("Ask the class"), () => ask(screen), "btn-action");
    const row = screen.appendChild(h("div", { class: "ask-the-class" }, button));
    signal.addEventListener("abort", () => row.remove());
    /** The press of a clicker that would reveal a statement puts it to the vote first. */
    const askFirst = (/** @type {Event} */ event) => {
      if (screenOf(room.poll) === screen) return;
      event.stopPropagation();
      ask(screen);
    };
    screen.addEventListener("reveal", askFirst, { signal, capture: true });
  }
}

/**
 * A statement is true or false. An open question needs the lecturer to write its options.
 * @param {Element} screen
 */
function ask(screen) {
  const asked = questionOn(screen);
  if (!asked) return;
  const text = plainText(asked.text, LIMITS.text);
  const explanation = plainText(asked.explanation, LIMITS.explanation);
  if (asked.isTrue === null)
    return typeQuestion({ text, explanation, options: ["", ""], hold: "none" });
  const [options, answer] = [trueOrFalse(), asked.isTrue ? 0 : 1];
  const source = `${currentSlides()?.slug}#${screen.id}`;
  putQuestion({ text, options, answer, explanation, hold: "none" }, source);
}

export function trueOrFalse() {
  return [say("True"), say("False")];
}

/**
 * @param {Element} prose
 * @param {number} most characters
 */
function plainText(prose, most) {
  const characters = [...(prose.textContent ?? "").replace(/\s+/g, " ").trim()];
  return (characters.length > most ? [...characters.slice(0, most - 1), "…"] : characters).join("");
}
