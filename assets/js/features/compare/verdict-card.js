/** Where a sweep of perplexities shows its verdict. */

/** @import { Cells } from "./cells.js" */
/** @import { Trial } from "./verdict.js" */

import { fill, h, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { standings } from "./ranking.js";
import { NOISE, verdictInWords } from "./verdict.js";

/**
 * It keeps its place while it waits, so that the maps do not jump when the verdict comes.
 * @param {Cells} cells
 * @param {AbortSignal} signal
 */
export function verdictCard(cells, signal) {
  const { state, clock } = cells.comparison;
  const element = h("section", { class: "verdict", role: "status", hidden: "" });
  const isAtEnd = () => clock.iteration >= clock.end;
  let shown = "";
  watch(
    signal,
    () => [state.grid, isAtEnd(), ...standings(cells.all)],
    () => {
      element.hidden = !state.grid?.perplexities || !cells.all.every(({ canRun }) => canRun);
      const trials = element.hidden ? null : finishedTrials(cells);
      // A screen reader reads it out whenever it is filled.
      const content = JSON.stringify(trials ?? isAtEnd());
      if (content === shown) return;
      shown = content;
      const skip = textButton(say("Skip to the end"), () => clock.seek(clock.end));
      fill(
        element,
        h("h2", {}, say("Which perplexity?")),
        ...(trials ? answer(trials) : [waitingLine(), !isAtEnd() && skip]),
      );
    },
  );
  return element;
}

function waitingLine() {
  return h("p", { class: "waiting-line" }, say("The verdict comes once every map has finished."));
}

/** @param {Trial[]} trials */
function answer(trials) {
  const { neighbours, shape, start } = verdictInWords(trials);
  const method = say(
    "Neighbours decide, and the shape breaks a tie. Gaps up to {neighbours} in neighbours kept and {shape} in rank correlation count as ties, since another seed often moves them that much.",
    NOISE,
  );
  return [
    ...[neighbours, shape].map((sentence) => h("p", {}, sentence)),
    h("p", {}, h("strong", {}, start)),
    h("small", {}, method),
  ];
}

/**
 * Null unless every map is on its last frame and has its scores.
 * @param {Cells} cells
 * @returns {Trial[] | null}
 */
function finishedTrials({ all, comparison }) {
  const perplexities = comparison.state.grid?.perplexities ?? [];
  const trials = all.flatMap(({ scoring: { report, isCurrent } }, index) => {
    if (!report || !isCurrent) return [];
    const { shown, values } = report;
    if (shown.frame.iteration < shown.scene.iterations) return [];
    // Where all distances are equal there is no correlation, and no shape to keep.
    const [neighbours, shape] = [values.neighbours_kept ?? 0, values.rank_correlation ?? 0];
    return [{ perplexity: perplexities[index], neighbours, shape }];
  });
  if (!trials.length || trials.length !== perplexities.length) return null;
  return [...new Map(trials.map((trial) => [trial.perplexity, trial])).values()];
}
