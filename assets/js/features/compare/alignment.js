/**
 * Keeps a map turned to match another. The turn is fitted on the runs' last frames and holds for
 * the whole timeline, so that all movement on the screen is the method's own.
 */

/** @import { Matrix } from "../../maths/procrustes.js" */
/** @import { Player } from "../../run/player.js" */

import { onRefresh, wake, watch } from "../../lib/live.js";
import { reducedMotion } from "../../lib/site.js";
import { agreement, correlation, nearestOrthogonal } from "../../maths/procrustes.js";

/** While frames are still arriving, a new turn must agree better by this much to be taken. */
const WORTH_A_TURN = 0.15;
const GLIDE_MILLISECONDS = 400;

/**
 * @param {Player} player
 * @param {() => Player | undefined} leader
 * @param {AbortSignal} signal
 */
export function keepAligned(player, leader, signal) {
  const { state } = player;
  const runs = () => [state.run, leader()?.state.run];
  /** @type {{ from: Matrix, to: Matrix, began: number } | null} */
  let glide = null;

  watch(
    signal,
    () => [state.run, leader() === player],
    () => {
      [state.orientation, glide] = [null, null];
    },
  );
  watch(signal, () => runs().flatMap((run) => [run?.frames, run?.state]), refit);
  onRefresh(signal, advance);

  function refit() {
    const [own, model] = runs();
    const count = own?.scene?.data.points;
    if (!own || !model || own === model || !count || count !== model.scene?.data.points) return;
    for (const run of [own, model]) run.wantWhole();
    const [moving, fixed] = [own, model].map(({ frames }) => frames[frames.length - 1].positions);
    const correlated = correlation(moving, fixed, count);
    const [best, held] = [nearestOrthogonal(correlated), glide?.to ?? state.orientation];
    const isFinal = own.state !== "running" && model.state !== "running";
    if (held && !isFinal) {
      if (agreement(best, correlated) - agreement(held, correlated) < WORTH_A_TURN) return;
    }
    const from = player.clock.state.playing && !reducedMotion.matches && state.orientation;
    glide = from ? { from, to: best, began: performance.now() } : null;
    if (!glide) state.orientation = best;
  }

  function advance() {
    if (!glide) return;
    const { from, to, began } = glide;
    const share = Math.min(1, (performance.now() - began) / GLIDE_MILLISECONDS);
    const between = from.map((column, j) => column.map((x, i) => x + share * (to[j][i] - x)));
    state.orientation = nearestOrthogonal(between);
    if (share === 1) glide = null;
    wake();
  }
}
