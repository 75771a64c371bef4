/** How scores are written and drawn, wherever they appear. */

/** @import { Entry, Report } from "../../run/source.js" */
/** @import { Scoring } from "./scoring.js" */
/** @import { Clock } from "../../run/clock.js" */

import { disposeChart, drawChart } from "../../lib/charts.js";
import { h } from "../../lib/dom.js";
import { live, sleep, watch } from "../../lib/live.js";
import { format, say } from "../../lib/translation.js";

const SAMPLED = "≈";
const DECIMALS = { minimumFractionDigits: 3, maximumFractionDigits: 3 };

/** Charts are drawn one by one, so that the page answers in between. */
let drawing = Promise.resolve();

/**
 * @param {Report | null} report
 * @param {string} name
 */
export function formatScore(report, name) {
  const value = report?.values[name] ?? null;
  if (value === null) return "–";
  return `${report?.sampled.includes(name) ? SAMPLED : ""}${format(value, DECIMALS)}`;
}

/**
 * Which frame the scores are of.
 * @param {Scoring} scoring
 */
export function scoredFrame({ report, isWaiting, error }) {
  if (error) return error;
  if (isWaiting) return say("Scoring…");
  if (!report) return say("Scored when it rests");
  const { scene, frame } = report.shown;
  return scene.iterations
    ? say("Iteration {number}", { number: frame.iteration })
    : say("No steps");
}

/** @param {Report | null} report */
export function footnotes(report) {
  const key = report?.sampled.length ? [say("≈ marks an estimate from a sample.")] : [];
  return [...(report?.notes ?? []), ...key].join(" ");
}

/**
 * A score's name, with an arrow where the lower number is the better.
 * @param {Entry} entry
 */
export function scoreTitle({ title, higherIsBetter }) {
  return higherIsBetter ? title : `${title} ↓`;
}

/**
 * The six scores, each with its name, a bar and its sentence.
 * @param {Entry[]} entries
 * @param {Scoring} scoring
 * @param {AbortSignal} signal
 */
export function scoreList(entries, scoring, signal) {
  const values = entries.map(() => h("dd", { class: "value" }));
  const rows = entries.map((entry, i) =>
    h(
      "div",
      { "data-score": entry.name, "data-help": `${entry.title}: ${entry.meaning}` },
      ...[h("dt", {}, scoreTitle(entry)), values[i], h("dd", { class: "meaning" }, entry.meaning)],
    ),
  );
  const list = h("dl", { class: "score-list outdated" }, ...rows);
  watch(
    signal,
    () => [scoring.report, scoring.isCurrent],
    () => {
      list.classList.toggle("outdated", !scoring.isCurrent);
      for (const [i, { name }] of entries.entries()) {
        values[i].textContent = formatScore(scoring.report, name);
        rows[i].style.setProperty(
          "--score",
          String(Math.max(0, scoring.report?.values[name] ?? 0)),
        );
      }
    },
  );
  return list;
}

/**
 * One of the charts. Plotly is slow, so it draws only while nothing plays.
 * @param {Entry} entry
 * @param {Scoring} scoring
 * @param {Clock} clock
 * @param {AbortSignal} signal
 */
export function scoreChart({ name, title }, scoring, clock, signal) {
  const chart = h("div", { class: "chart", role: "img", "aria-label": title });
  const mark = h("span", { class: "sampled", hidden: "" }, `${SAMPLED} ${say("sample")}`);
  const box = h("div", { class: "chart-box score-chart", "data-chart": name }, chart, mark);
  const layout = live({ size: "" });
  const observer = new ResizeObserver(([{ contentRect }]) => {
    layout.size = `${contentRect.width}×${contentRect.height}`;
  });
  observer.observe(box);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    disposeChart(chart);
  });

  /** @type {Report | null} */
  let drawn = null;
  const wanted = () => (scoring.isCurrent && !clock.state.playing ? scoring.report : null);
  watch(
    signal,
    () => [wanted(), layout.size, scoring.report],
    () => {
      const report = wanted();
      if (!report || report !== drawn) box.classList.add("outdated");
      box.classList.toggle("blank", !scoring.report);
      drawing = drawing
        .then(async () => {
          if (!report || report !== wanted() || signal.aborted) return;
          await drawChart(chart, report.figures[name]);
          drawn = report;
          mark.hidden = !report.sampled.includes(name);
          box.classList.toggle("outdated", report !== wanted());
          await sleep(0);
        })
        .catch(reportError);
    },
  );
  return box;
}
