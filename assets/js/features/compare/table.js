/** The scores of all the maps in one table, each row with its sentence. */

/** @import { Entry, Glossary } from "../../run/source.js" */
/** @import { Cell } from "./cell.js" */
/** @import { Cells } from "./cells.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { formatCost } from "../../views/status.js";
import { footnotes, formatScore, scoreChart, scoredFrame, scoreTitle } from "../scores/views.js";
import { leaders, standings } from "./ranking.js";

/**
 * @param {Cells} cells
 * @param {Glossary} entries
 * @param {AbortSignal} signal
 */
export function scoreTable({ all, comparison }, entries, signal) {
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
