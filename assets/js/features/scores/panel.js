/** How faithful the frame on show is: six scores and two charts. */

/** @import { Widget } from "../../lib/widgets.js" */

import { h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { playerAround } from "../../run/player.js";
import { Scoring } from "./scoring.js";
import { footnotes, scoreChart, scoredFrame, scoreList } from "./views.js";

/** @type {Widget} */
export async function scores(element, _props, signal) {
  const player = playerAround(element);
  const scoring = new Scoring(player, signal);
  const entries = await player.source.answers.glossary?.();
  if (!entries || signal.aborted) return;

  const list = scoreList(entries.scores, scoring, signal);
  const charts = entries.charts.map((entry) =>
    h(
      "figure",
      { "data-help": `${entry.title}: ${entry.meaning}` },
      h("figcaption", {}, h("span", {}, entry.title), h("p", { class: "meaning" }, entry.meaning)),
      scoreChart(entry, scoring, player.clock, signal),
    ),
  );
  const [frame, notes] = [h("strong"), h("span")];
  element.tabIndex = 0;
  element.append(list, ...charts, h("p", { class: "scored" }, frame, notes));
  watch(
    signal,
    () => [scoring.report, scoring.isWaiting],
    () => {
      frame.textContent = scoredFrame(scoring);
      notes.textContent = footnotes(scoring.report);
      notes.dataset.help = notes.textContent;
    },
  );
}
