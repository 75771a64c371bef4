/** The tab of new points: where they come from, and what became of them. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Landing, NewPoints } from "./new-points.js" */
/** @import { Offer } from "./server.js" */

import { fill, h, iconButton, textButton } from "../../lib/dom.js";
import { live, watch, watchScoped } from "../../lib/live.js";
import { say, sayPlural } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { waiting } from "../../views/waiting.js";
import { newPointCard } from "./card.js";
import { newPointsOf, TAB } from "./new-points.js";
import { pad } from "./pad.js";
import { ask } from "./server.js";
import { sources } from "./sources.js";

/** @param {import("../../run/form.js").Form["dataset"]} dataset */
export function addButton({ name }) {
  return name && h("button", { type: "button", name: TAB }, say("Add new points"));
}

/** @type {Widget} */
export function panel(element, _props, signal) {
  const player = playerAround(element);
  const points = newPointsOf(player);
  if (!points) return;
  const state = live({ offer: /** @type {Offer | null} */ (null) });
  watchScoped(
    signal,
    () => [player.state.link],
    (life) =>
      ask("offer", { link: player.state.link }, life).then(
        (offer) => Object.assign(state, { offer }),
        // The controls say what is wrong with a link that cannot run.
        () => life.aborted || Object.assign(state, { offer: null }),
      ),
  );
  watchScoped(
    signal,
    () => [JSON.stringify(state.offer)],
    (life) => {
      const { offer } = state;
      if (!offer) return fill(element);
      if (offer.refusal) {
        const fix = textButton(say("Use t-SNE"), () => player.set({ method: null }), "btn-primary");
        return fill(element, h("div", { class: "empty" }, h("p", {}, offer.refusal), fix));
      }
      const main = [offer.pad && pad(points, offer.pad, life), findings(points, offer, life)];
      fill(element, sources(points, offer, life), h("div", { class: "arrivals" }, ...main));
    },
  );
}

/**
 * @param {NewPoints} points
 * @param {Offer} offer
 * @param {AbortSignal} signal
 */
function findings(points, offer, signal) {
  const { player, state } = points;
  const words = h("div", { role: "status" });
  /** @param {number} by */
  const step = (by) => () => {
    const count = points.landing?.count ?? 1;
    points.choose(((points.chosen ?? (by > 0 ? -1 : 0)) + by + count) % count);
  };
  const steps = h(
    "div",
    { class: "steps" },
    iconButton("back", say("Previous new point"), step(-1)),
    iconButton("forward", say("Next new point"), step(1)),
    iconButton("close", say("Take the new points off the map"), () => points.show("")),
  );

  function content() {
    const { landing, chosen } = points;
    if (state.error) return [h("p", { class: "problem" }, state.error)];
    if (!player.look.newPoints) {
      const gone = say("The file of new points is gone: it was deleted. Add them again.");
      return [state.wereDeleted ? h("p", {}, gone) : invitation(offer)];
    }
    if (player.status === "playing") return [h("p", {}, say("They land when the map stops."))];
    if (!landing) return [waiting()];
    if (chosen !== null) return [newPointCard(player, landing, chosen)];
    return summary(landing, player.shown?.scene.data.classes ?? []).map((s) => h("p", {}, s));
  }
  watch(
    signal,
    () => [
      ...[points.landing, points.chosen, state.error, state.wereDeleted],
      ...[player.look.newPoints, player.status],
    ],
    () => {
      fill(words, ...content());
      steps.hidden = !player.look.newPoints;
    },
  );
  return h("div", { class: "findings", tabindex: 0 }, words, steps);
}

/** @param {Offer} offer */
function invitation({ maxRows, maxBytes }) {
  const limits = say(
    "A file needs this data’s columns, and may have {rows} rows and {megabytes} MB. It is kept under Your data.",
    { rows: maxRows, megabytes: maxBytes / 1e6 },
  );
  const promise = say("New points land on this map, and the old ones stay put.");
  return h("div", {}, h("p", {}, promise), h("small", {}, limits));
}

/**
 * @param {Landing} landing
 * @param {string[]} classes
 */
function summary({ count, votes, labels, foreign, notes }, classes) {
  const right = votes && labels?.filter((label, i) => label === classes[votes[i]]).length;
  const strangers = foreign.filter(Boolean).length;
  const sentences = [
    sayPlural("{count} new point.", "{count} new points.", { count }),
    typeof right === "number" &&
      say("The neighbours’ vote gets the label right for {right}.", { right }),
    strangers > 0 &&
      sayPlural("{count} is like nothing on the map.", "{count} are like nothing on the map.", {
        count: strangers,
      }),
  ];
  return [...sentences.filter(Boolean), ...notes];
}
