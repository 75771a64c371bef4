/**
 * The cost over the iterations, as far as the frames have arrived. Plotly draws the curve; the
 * cursor is ours, so that it is cheap.
 */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Run } from "../../run/run.js" */

import { drawChart, hasPlotly, preloadPlotly } from "../../lib/charts.js";
import { fill, h } from "../../lib/dom.js";
import { latestWins } from "../../lib/latest.js";
import { derived, live, sleep, watch } from "../../lib/live.js";
import { playerAround } from "../../run/player.js";
import { costSketch } from "./cost-sketch.js";
import { panelHeader } from "./frame.js";
import { meaning } from "./meaning.js";

/** Drawing takes a few refreshes' time, so it waits for the map to move and for frames to gather. */
const GATHER_MILLISECONDS = 250;
/** Until this iteration, the frames need a slow network to themselves. */
const PRELOAD_AFTER = 60;
/** In ems. Fixed, so that the cursor knows where the axes are. */
const MARGINS = { l: 3.3, r: 1, t: 0.4, b: 1.7 };

/** @type {Widget} */
export function costCurve(element, _props, signal) {
  const player = playerAround(element);
  const title = h("h2");
  const chart = h("div", { class: "chart" });
  const cursor = h("div", { class: "cursor" }, h("span"));
  const sketch = h("div", { style: "position: absolute" });
  const plotArea = h("div", { class: "plot-area" }, cursor);
  const box = h("div", { class: "chart-box" }, chart, plotArea);
  plotArea.style.inset = `${MARGINS.t}em ${MARGINS.r}em ${MARGINS.b}em ${MARGINS.l}em`;
  sketch.style.inset = plotArea.style.inset;
  element.append(panelHeader(element, signal, title, meaning(player, "cost", signal)), box);

  const drawn = live({ highest: 1, resizes: 0, isPlotlyAtHand: false });
  const observer = new ResizeObserver(() => Object.assign(drawn, { resizes: drawn.resizes + 1 }));
  observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());

  const { state } = player;
  const isAtRest = () => !["playing", "loading"].includes(player.status);
  const mayUsePlotly = () => hasPlotly() || (drawn.isPlotlyAtHand && isAtRest());
  const mayPreload = () => isAtRest() || player.clock.iteration > PRELOAD_AFTER;
  watch(
    signal,
    () => [mayPreload()],
    async () => {
      if (hasPlotly() || !mayPreload()) return;
      await preloadPlotly();
      drawn.isPlotlyAtHand = true;
    },
  );
  const inputs = () => [state.run?.frames, state.ghost?.frames, drawn.resizes, mayUsePlotly()];
  const drawIfChanged = derived(inputs, draw);
  watch(
    signal,
    inputs,
    latestWins(() => sleep(GATHER_MILLISECONDS).then(drawIfChanged)),
  );

  async function draw() {
    const { run, ghost } = state;
    if (!run?.scene) return;
    const { costFigure, method, iterations } = run.scene;
    const curves = [ghost, run].map(curveOf);
    const em = Number.parseFloat(getComputedStyle(box).fontSize);
    const margin = Object.fromEntries(Object.entries(MARGINS).map(([side, m]) => [side, m * em]));
    drawn.highest = 1.08 * Math.max(...curves.flatMap(({ y }) => y)) || 1;
    fill(title, method.cost);
    Object.assign(chart, { role: "img", ariaLabel: title.textContent });
    const { layout } = structuredClone(costFigure);
    layout.yaxis = { ...layout.yaxis, range: [0, drawn.highest], automargin: false };
    layout.xaxis = { ...layout.xaxis, automargin: false };
    const data = costFigure.data.map((trace, i) => ({ ...trace, ...curves[i] }));
    if (!hasPlotly() && iterations) {
      fill(sketch, costSketch(data, layout.shapes ?? [], iterations, drawn.highest));
      chart.append(sketch);
    }
    if (!mayUsePlotly()) return;
    await drawChart(chart, { data, layout: { ...layout, margin } });
    sketch.remove();
  }

  watch(
    signal,
    () => [player.shown, drawn.highest],
    () => {
      if (!player.shown) return;
      const { frame, scene } = player.shown;
      cursor.style.setProperty("--x", String(frame.iteration / (scene.iterations || 1)));
      cursor.style.setProperty("--y", String(Math.min(1, frame.cost / drawn.highest)));
    },
  );

  // Whoever points at the curve, or enlarges it, wants all of it.
  box.addEventListener("pointerenter", () => state.run?.wantWhole());
  watch(
    signal,
    () => [state.run, state.enlarged],
    () => state.enlarged === element.dataset.widget && state.run?.wantWhole(),
  );

  const seek = (/** @type {PointerEvent} */ event) => {
    if (event.type === "pointermove" && !event.buttons) return;
    const { left, width } = plotArea.getBoundingClientRect();
    const iteration = ((event.clientX - left) / width) * (player.shown?.scene.iterations ?? 0);
    player.clock.seek(Math.min(Math.round(iteration), player.clock.end));
  };
  box.addEventListener("pointerdown", seek, { capture: true });
  box.addEventListener("pointermove", seek);
}

/** @param {Run | null} run */
function curveOf(run) {
  const frames = run?.frames ?? [];
  return { x: frames.map(({ iteration }) => iteration), y: frames.map(({ cost }) => cost) };
}
