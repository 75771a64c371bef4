/** A few words on what a panel shows, which lead to its lesson. */

/** @import { Player } from "../../run/player.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { lessonLink } from "../lesson-link.js";

const PLACES = { data: 0, map: 1, cost: 2 };

/**
 * @param {Player} player
 * @param {keyof typeof PLACES} subject
 * @param {AbortSignal} signal
 */
export function meaning(player, subject, signal) {
  const element = h("span", { class: "gloss" });
  const current = () => player.shown?.scene.method.meanings[PLACES[subject]];
  watch(
    signal,
    () => [current()?.text, current()?.lesson],
    () => {
      const { text, help = "", lesson } = current() ?? {};
      // A source with no controls to offer has no site around it either.
      const isOnSite = Boolean(player.source.answers.form);
      element.dataset.help = help;
      fill(element, lesson && isOnSite ? lessonLink(lesson, {}, text) : text);
    },
  );
  return element;
}
