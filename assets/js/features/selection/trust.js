/** Whether a group holds together in the data and, on request, on other maps. */

/** @import { Player } from "../../run/player.js" */
/** @import { Cohesion, Trial } from "./server.js" */

import { fill, h, textButton } from "../../lib/dom.js";
import { Restartable } from "../../lib/latest.js";
import { contextOf, themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { waiting } from "../../views/waiting.js";
import { survival, trust } from "./sentences.js";
import { ask } from "./server.js";

const THUMBNAIL_PIXELS = 120;

/**
 * @param {Player} player
 * @param {number[]} group
 * @param {AbortSignal} life
 * @param {HTMLElement} [badge] says which group it is
 */
export function trustOf(player, group, life, badge) {
  const element = h("div", { class: "trust" }, h("p", {}, badge, waiting()));
  /** @type {Promise<Cohesion>} */
  const asked = ask(player, "cohesion", { group }, life);
  asked.then(
    (cohesion) => {
      const said = trust(cohesion);
      const line = verdictLine(said, badge);
      element.dataset.verdict = cohesion.verdict;
      fill(element, line);
      if (said.tone === "unknown") return;
      const { button, results } = otherMaps(player, group, life);
      line.append(" ", button);
      element.append(results);
    },
    (error) => life.aborted || fill(element, h("p", { class: "failed" }, badge, error.message)),
  );
  return element;
}

/**
 * @param {ReturnType<typeof trust>} said
 * @param {HTMLElement} [badge]
 */
function verdictLine({ tone, verdict, reason }, badge) {
  return h("p", { class: tone }, badge, h("strong", {}, verdict), " ", reason);
}

/**
 * A button that makes other maps one by one, or stops, and where they appear.
 * @param {Player} player
 * @param {number[]} group
 * @param {AbortSignal} life
 */
function otherMaps(player, group, life) {
  const results = h("div", { class: "other-maps" });
  const work = new Restartable();
  life.addEventListener("abort", () => work.abort());
  let isWorking = false;
  const button = textButton("", () => (isWorking ? stop() : start(work.restart())), "btn-link");

  /** @param {string} [error] */
  function stop(error) {
    work.abort();
    isWorking = false;
    button.textContent = say("Try other seeds and perplexities");
    fill(results, error && h("p", { class: "failed" }, error));
  }

  /** @param {AbortSignal} signal */
  async function start(signal) {
    isWorking = true;
    button.textContent = say("Cancel");
    const progress = h("progress", { "aria-label": say("Making other maps") });
    const [strip, status] = [
      h("div", { class: "thumbnails" }),
      h("div", { role: "status" }, progress),
    ];
    fill(results, status, strip);
    /** @type {Trial[]} */
    const trials = [];
    try {
      do {
        /** @type {Trial} */
        const trial = await ask(player, "trial", { group }, signal, { number: trials.length });
        signal.throwIfAborted();
        trials.push(trial);
        strip.append(thumbnail(trial));
        progress.value = trials.length / trial.trials;
      } while (trials.length < trials[0].trials);
      fill(status, verdictLine(survival(trials)));
      button.remove();
    } catch (error) {
      if (!signal.aborted) stop(/** @type {Error} */ (error).message);
    }
  }

  stop();
  return { button, results };
}

/** @param {Trial} trial */
function thumbnail({ positions, members, pieces, perplexity, seed }) {
  const setting = say("Perplexity {perplexity}, seed {seed}:", { perplexity, seed: String(seed) });
  const label = `${setting} ${pieces ? say("apart from the rest") : say("runs into the rest")}`;
  const size = THUMBNAIL_PIXELS;
  const canvas = h("canvas", { width: size, height: size, role: "img", "aria-label": label });
  const context = contextOf(canvas);
  const axes = [0, 1].map((axis) => positions.filter((_, i) => i % 2 === axis));
  const ends = axes.map((values) => [Math.min(...values), Math.max(...values)]);
  const scale = (0.88 * size) / (Math.max(...ends.map(([low, high]) => high - low)) || 1);
  const [xs, ys] = axes.map((values, axis) =>
    values.map((value) => size / 2 + scale * (value - (ends[axis][0] + ends[axis][1]) / 2)),
  );
  const { muted, accent } = themeColours();
  for (const [side, colour] of [`${muted}55`, accent].entries()) {
    context.fillStyle = colour;
    for (const [i, isMember] of members.entries())
      if (isMember === side) context.fillRect(xs[i] - 1, ys[i] - 1, 2.5, 2.5);
  }
  const caption = h("figcaption", {}, `${pieces ? "✓" : "✗"} ${perplexity}`);
  const attributes = { class: pieces ? "sound" : "doubtful", title: label, "data-help": label };
  return h("figure", attributes, canvas, caption);
}
