/** The scores of all the maps in one table, each row with its sentence. */

/** @import { Entry, Glossary } from "../../run/source.js" */
/** @import { Cell } from "./cell.js" */
/** @import { Cells } from "./cells.js" */

import { fill, h } from "../../lib/dom.js";
import { watch, watchScoped } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { formatCost } from "../../views/status.js";
import { footnotes, formatScore, scoreChart, scoredFrame, scoreTitle } from "../scores/views.js";
import { leaders, standings } from "./ranking.js";
import { verdictCard } from "./verdict-card.js";

/**
 * The table of scores, filled while it is open. This also marks the best scores in the cells.
 * @param {Cells} cells
 * @param {Promise<Glossary>} glossary
 * @param {AbortSignal} signal
 */
export function scorePanel(cells, glossary, signal) {
  const attributes = { class: "score-table", "aria-label": say("Scores"), tabindex: 0, hidden: "" };
  const element = h("section", attributes);
  const isOpen = () => cells.comparison.showsScores;
  glossary.then((entries) => {
    if (signal.aborted) return;
    watchScoped(
      signal,
      () => [isOpen(), cells.all],
      (life) => {
        element.hidden = !isOpen();
        fill(
          element,
          ...(isOpen() ? [verdictCard(cells, life), ...scoreTable(cells, entries, life)] : []),
        );
      },
    );
    watch(
      signal,
      () => standings(cells.all),
      () => {
        for (const entry of entries.scores) {
          const best = leaders(cells.all, entry);
          for (const cell of cells.all) {
            const row = cell.element.querySelector(`[data-score=${entry.name}]`);
            row?.classList.toggle("best", best.includes(cell));
          }
        }
      },
    );
  });
  return element;
}

/**
 * @param {Cells} cells
 * @param {Glossary} entries
 * @param {AbortSignal} signal
 */
function scoreTable({ all, comparison }, entries, signal) {
  const [head, numbers, notes] = [h("thead"), h("tbody"), h("p", { class: "scored" })];
  const charts = entries.charts.map((entry) => {
    const chart = (/** @type {Cell} */ cell) =>
      h(
        "td",
        { "data-title": cell.title },
        scoreChart(entry, cell.scoring, comparison.clock, signal),
      );
    return h("tr", {}, rowHeading(entry.title, entry.meaning), ...all.map(chart));
  });
  watch(
    signal,
    () => [...standings(all), ...all.map(({ scoring }) => scoring.isWaiting)],
    () => {
      const { referenceNote = "", haveOneCost = false } = comparison.state.grid ?? {};
      fill(head, h("tr", {}, h("td"), ...all.map(columnHeading)));
      fill(numbers, ...entries.scores.map((e) => scoreRow(all, e)), costRow(all, haveOneCost));
      const report = all.find(({ scoring }) => scoring.report)?.scoring.report ?? null;
      const ranking = all.every(({ isRanked }) => isRanked)
        ? say("The best on each score is in bold.")
        : "";
      fill(notes, [referenceNote, ranking, footnotes(report)].join(" "));
    },
  );
  return [h("table", {}, head, numbers, h("tbody", { class: "chart-rows" }, ...charts)), notes];
}

/** @param {Cell} cell */
function columnHeading({ title, scoring, canRun }) {
  const frame = canRun && h("small", {}, scoredFrame(scoring));
  // A narrow column breaks between a title's parts, and not at the hyphen of "t-SNE".
  const parts = title.split(/( · )/).map((part, i) => (i % 2 ? part : h("span", {}, part)));
  return h("th", { scope: "col" }, ...parts, frame);
}

/**
 * @param {string} title
 * @param {string} meaning
 */
function rowHeading(title, meaning) {
  return h("th", { scope: "row" }, title, h("small", {}, meaning));
}

/**
 * @param {Cell[]} cells
 * @param {Entry} entry
 */
function scoreRow(cells, entry) {
  const best = leaders(cells, entry);
  const values = cells.map((cell) => {
    const text = formatScore(cell.scoring.report, entry.name);
    return value(cell, best.includes(cell) ? h("strong", {}, text) : text);
  });
  const heading = rowHeading(scoreTitle(entry), entry.meaning);
  return h("tr", { "data-score": entry.name }, heading, ...values);
}

/**
 * Costs of different functions are not even put in one row, where the eye would rank them.
 * @param {Cell[]} cells
 * @param {boolean} haveOneCost
 */
function costRow(cells, haveOneCost) {
  const row = h("tr", { "data-score": "cost" });
  if (haveOneCost) {
    const costs = cells.map((cell) => {
      const frame = cell.scoring.report?.shown.frame;
      return value(cell, frame ? formatCost(frame.cost) : "–");
    });
    const meaning = say(
      "These runs all descend one function, so the lower cost is the better fit.",
    );
    fill(row, rowHeading(`${say("Cost")} ↓`, meaning), ...costs);
  } else {
    const reason = say(
      "Left out: another method, perplexity, kernel or data makes another cost, and they cannot be ranked.",
    );
    const attributes = { colspan: cells.length, class: "left-out" };
    fill(row, rowHeading(say("Cost"), ""), h("td", attributes, reason));
  }
  return row;
}

/**
 * @param {Cell} cell
 * @param {import("../../lib/dom.js").Child} content
 */
function value({ scoring }, content) {
  return h("td", { class: scoring.isCurrent ? null : "outdated" }, content);
}
