/** A lesson's true-or-false statements. The set counts only when every first answer is right. */

import { fill, h, textButton } from "../../lib/dom.js";
import { say, sayPlural } from "../../lib/translation.js";

/**
 * @param {HTMLElement} lesson
 * @param {() => void} onPass
 */
export function setUpQuiz(lesson, onPass) {
  const statements = [...lesson.querySelectorAll(".statement")];
  const score = /** @type {Element} */ (lesson.querySelector(".score"));
  if (!statements.length) return;

  function showScore() {
    const answered = statements.filter((each) => each.hasAttribute("data-outcome")).length;
    const right = statements.filter((each) => each.matches("[data-outcome=right]")).length;
    const count = statements.length;
    let words = say("Answered: {answered} of {count}.", { answered, count });
    if (right === count)
      words = sayPlural(
        "That is right. You have passed this lesson.",
        "All {count} are right. You have passed this lesson.",
        { count },
      );
    else if (answered === count) {
      words = say("{right} of {count} right. The set counts when all are right.", { right, count });
    }
    score.classList.toggle("passed", right === count);
    fill(
      score,
      h("span", {}, words),
      answered > right && textButton(say("Try again"), clear, "btn-action"),
    );
    if (right === count) onPass();
  }

  function clear() {
    for (const statement of statements) settle(statement, null);
    showScore();
    const [first] = statements;
    location.hash = first.closest(".screen")?.id ?? "";
    first.querySelector("button")?.focus();
  }

  for (const statement of statements) {
    statement.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement) || statement.hasAttribute("data-outcome")) return;
      settle(statement, target.value);
      showScore();
    });
    statement.addEventListener("reveal", () => {
      settle(statement, "");
      showScore();
    });
  }
  showScore();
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
  const verdict = /** @type {Element} */ (statement.querySelector(".verdict"));
  verdict.textContent = answer === null ? "" : `${opening} ${fact}`;
  for (const button of statement.querySelectorAll("button")) {
    button.ariaPressed = String(button.value === answer);
    button.ariaDisabled = String(answer !== null);
  }
}
