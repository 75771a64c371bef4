/** The tab itself: the inspector for one point, or the explanation of many, whichever came last. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h, icon, textButton } from "../../lib/dom.js";
import { live, watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { inspectorWithNeighbours } from "../../views/panels/inspector.js";
import { selectionActions } from "./actions.js";
import { downloadButton } from "./downloads.js";
import { explanation } from "./explanation.js";
import { pointCount } from "./sentences.js";
import { fetchTable } from "./server.js";

/** @type {Widget} */
export function selection(element, _props, signal) {
  const player = playerAround(element);
  const { focus, colouring } = player;
  const isPointInFront = pointInFront(player, signal);
  const hint = h(
    "p",
    { class: "empty" },
    say("Click a point to ask why it is there. Lasso some, or pick a class, to ask what they are."),
  );
  const back = textButton("", () => Object.assign(focus, { point: null }));
  const point = h("div", { class: "one-point" });
  const pointActions = h("div", { class: "actions" }, back, neighboursButton(player));
  const actions = h("div", { class: "actions" }, ...selectionActions(player, signal));
  const many = explanation(player, signal);
  element.append(hint, point, pointActions, many.element, actions);

  /** Where the group's explanation was scrolled to, for when its point is closed. */
  let [scrolled, explained] = [0, colouring.picked()];
  watch(
    signal,
    () => [isPointInFront(), colouring.picked(), focus.against],
    () => {
      const [isPoint, picked] = [isPointInFront(), colouring.picked()];
      const isMany = !isPoint && Boolean(picked ?? focus.against);
      if (!many.element.hidden) scrolled = element.scrollTop;
      hint.hidden = isPoint || isMany;
      point.hidden = pointActions.hidden = !isPoint;
      many.element.hidden = !isMany;
      if (isPoint !== point.hasChildNodes()) fill(point, isPoint && inspectorWithNeighbours());
      back.hidden = !picked || picked.length < 2;
      fill(back, icon("back"), pointCount(picked?.length ?? 0));
      // Moving an element takes the keyboard's focus from it.
      const home = isMany ? many.placeForActions : element;
      if (actions.parentElement !== home) home.append(actions);
      element.scrollTop = isMany && picked === explained ? scrolled : 0;
      if (isMany) explained = picked;
    },
  );
}

/**
 * Whether a point is in focus, and no group has been picked since. A link shows its point.
 * @param {Player} player
 * @param {AbortSignal} signal
 */
function pointInFront({ focus, colouring, state }, signal) {
  const latest = live({ isGroup: false });
  const now = () => ({ point: focus.point, picked: colouring.picked(), links: state.linksApplied });
  const choices = () => [focus.selection, focus.isolated];
  let [seen, chosen] = [now(), choices()];
  watch(
    signal,
    () => Object.values(now()),
    () => {
      const { point, picked, links } = now();
      const isChosen = choices().some((choice, i) => choice !== chosen[i]);
      if (point !== seen.point || links !== seen.links) latest.isGroup = false;
      else if (isChosen) latest.isGroup = picked !== null;
      [seen, chosen] = [now(), choices()];
    },
  );
  watch(
    signal,
    () => [colouring.picked()],
    () => {
      const picked = colouring.picked();
      if (picked?.length !== 1 || focus.against) return;
      [focus.point, latest.isGroup] = [picked[0], false];
    },
  );
  return () => focus.point !== null && !latest.isGroup;
}

/** @param {Player} player */
function neighboursButton(player) {
  return downloadButton(player, say("Its neighbours"), "neighbours.csv", () => {
    const findings = player.inspection.findings();
    if (!findings) return null;
    const { judged, kept, intruders } = findings.neighbours;
    return fetchTable(player, "neighbours", { group: judged, others: [...kept, ...intruders] });
  });
}
