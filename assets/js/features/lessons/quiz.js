/** A lesson's true-or-false statements. The set counts only when every first answer is right. */

import { fill, h, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { site } from "../../lib/site.js";
import { say, sayPlural } from "../../lib/translation.js";
import { progressIn, record } from "./progress.js";

/**
 * @param {HTMLElement} lesson
 * @param {string} slug
 * @param {AbortSignal} signal
 */
export function setUpQuiz(lesson, slug, signal) {
  const statements = [...lesson.querySelectorAll(".statement")];
  const score = /** @type {Element} */ (lesson.querySelector(".score"));
  const count = statements.length;
  if (!count) return;
  const anchorOf = (/** @type {Element} */ statement) => statement.closest(".screen")?.id ?? "";
  const counted = (/** @type {string} */ outcome) =>
    statements.filter((each) => each.getAttribute("data-outcome") === outcome).length;

  function showScore() {
    const [right, wrong, shown] = ["right", "wrong", "shown"].map(counted);
    const hasPassed = !site.present && Boolean(progressIn(slug).passed);
    const words = scoreInWords(right, right + wrong, count, hasPassed);
    const again = textButton(say("Try again"), clear, wrong || shown ? "btn-action" : "btn-quiet");
    score.classList.toggle("passed", right === count || (hasPassed && !wrong));
    // A lecturer who only reveals the answers has no score.
    if (site.present && right + wrong === 0) fill(score);
    else fill(score, h("span", {}, words), (wrong + shown > 0 || right === count) && again);
  }

  /** A class must not be shown the answers that its lecturer once gave. */
  function restore() {
    const { answers, passed } = site.present ? { answers: {}, passed: false } : progressIn(slug);
    for (const statement of statements) {
      // Format 1 kept no answers, but a pass means that all were right.
      const implied = passed && !answers ? statement.getAttribute("data-truth") : null;
      settle(statement, answers?.[anchorOf(statement)] ?? implied);
    }
    showScore();
  }

  function clear() {
    record(slug, { answers: {} });
    restore();
    location.hash = anchorOf(statements[0]);
    statements[0].querySelector("button")?.focus();
  }

  for (const statement of statements) {
    statement.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement) || statement.hasAttribute("data-outcome")) return;
      settle(statement, target.value);
      const answers = { ...progressIn(slug).answers, [anchorOf(statement)]: target.value };
      record(slug, counted("right") === count ? { answers, passed: true, read: 1 } : { answers });
      showScore();
    });
    statement.addEventListener("reveal", () => {
      settle(statement, "");
      showScore();
    });
  }
  watch(signal, () => [site.present], restore);
}

/**
 * The words of the question or statement on a screen, if it has one.
 * @param {Element} screen
 */
export function questionOn(screen) {
  const block = screen.querySelector(".question, .statement");
  if (!block) return null;
  const [text, explanation] = block.querySelectorAll(".prose");
  const truth = block.getAttribute("data-truth");
  return { text, explanation, isTrue: truth === null ? null : truth === "true" };
}

/**
 * @param {number} right
 * @param {number} answered
 * @param {number} count
 * @param {boolean} hasPassed in this try or an earlier one
 */
function scoreInWords(right, answered, count, hasPassed) {
  if (right === count) {
    return sayPlural(
      "That is right. You have passed this lesson.",
      "All {count} are right. You have passed this lesson.",
      { count },
    );
  }
  const now =
    answered === count
      ? say("{right} of {count} right. The set counts when all are right.", { right, count })
      : say("Answered: {answered} of {count}.", { answered, count });
  if (!hasPassed) return now;
  return `${say("You have passed this lesson before.")} ${answered ? now : ""}`;
}

/**
 * @param {Element} statement
 * @param {string | null} answer "true" or "false"; empty if it was only revealed; null to clear it
 */
function settle(statement, answer) {
  const truth = statement.getAttribute("data-truth");
  const outcome = answer === truth ? "right" : answer ? "wrong" : "shown";
  const fact = truth === "true" ? say("It is true.") : say("It is false.");
  const opening = { right: say("Right."), wrong: say("Not so."), shown: "" }[outcome];
  if (answer === null) statement.removeAttribute("data-outcome");
  else statement.setAttribute("data-outcome", outcome);
  const judgement = /** @type {Element} */ (statement.querySelector(".judgement"));
  judgement.textContent = answer === null ? "" : `${opening} ${fact}`;
  for (const button of statement.querySelectorAll("button")) {
    button.ariaPressed = String(button.value === answer);
    button.ariaDisabled = String(answer !== null);
  }
}
