/** The third side panel: one of several closer looks, chosen by tabs. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { panelHeader } from "./frame.js";
import { inspectorWithNeighbours } from "./inspector.js";
import { differenceName } from "./matrices.js";

/** @type {Map<string, (player: Player) => string | undefined>} */
const registeredTabs = new Map();

/**
 * Add a tab after the panel's own.
 * @param {string} widget the name of the widget that it shows, which is also its `panel=` in a link
 * @param {(player: Player) => string | undefined} title undefined where the tab does not apply
 */
export function registerTab(widget, title) {
  registeredTabs.set(widget, title);
}

/** @type {(player: Player) => string | undefined} */
let dataWidget = () => undefined;

/** @param {typeof dataWidget} choose names a widget for the Data tab, in place of the plain view */
export function registerDataView(choose) {
  dataWidget = choose;
}

let selectionWidget = "inspector";

/** @param {string} widget for the Selection tab, in place of the inspector of one point */
export function registerSelectionView(widget) {
  selectionWidget = widget;
}

/**
 * The tabs on offer, each by the name of the widget that it shows. The first is the default.
 * @param {Player} player
 * @returns {Record<string, string>}
 */
function tabsOf(player) {
  const registered = [...registeredTabs].map(([widget, title]) => [widget, title(player)]);
  const hasData = dataWidget(player) ?? player.shown?.scene.data.view;
  return {
    ...(hasData && { original: say("Data") }),
    difference: differenceName(player),
    selection: say("Selection"),
    ...Object.fromEntries(registered.filter(([, title]) => title)),
  };
}

/** @type {Widget} */
export function details(element, _props, signal) {
  const player = playerAround(element);
  const { look, focus } = player;
  const [tabs, body] = [h("div", { class: "tabs" }), h("div", { class: "details-body" })];
  element.append(panelHeader(element, signal, tabs), body);
  // Links have long called the Selection tab after the inspector.
  const chosenTab = () => (look.panel === "inspector" ? "selection" : look.panel);
  const openTab = () =>
    Object.hasOwn(tabsOf(player), chosenTab()) ? chosenTab() : Object.keys(tabsOf(player))[0];

  // Picking points opens the Selection tab, and letting go of them brings the earlier tab back.
  const picks = () => [focus.point, focus.selection, focus.isolated, focus.against];
  let earlier = "";
  /** @type {ReturnType<typeof picks>} */
  let seen = [];
  watch(
    signal,
    () => [player.state.linksApplied],
    () => {
      // A link that names a tab gets that tab, whichever points it names.
      [earlier, seen] = ["", look.panel ? picks() : picks().fill(null)];
    },
  );
  watch(
    signal,
    () => [...picks(), player.state.linksApplied],
    () => {
      const changed = picks().filter((pick, i) => pick !== seen[i]);
      const isNewPoint = focus.point !== null && focus.point !== seen[0];
      seen = picks();
      if (changed.some((pick) => pick !== null)) {
        if (chosenTab() !== "selection") earlier = look.panel;
        look.panel = "selection";
        // On a phone this panel is far below the map, which stays in view.
        if (isNewPoint || focus.selection) element.scrollIntoView({ block: "nearest" });
      } else if (
        changed.length &&
        chosenTab() === "selection" &&
        seen.every((pick) => pick === null)
      ) {
        look.panel = earlier;
      }
    },
  );
  watch(
    signal,
    () => [JSON.stringify(tabsOf(player))],
    () => {
      const buttons = Object.entries(tabsOf(player)).map(([panel, title]) => {
        const onclick = () => Object.assign(look, { panel });
        return h("button", { type: "button", value: panel, onclick }, title);
      });
      fill(tabs, ...buttons);
    },
  );
  watch(
    signal,
    () => [openTab(), look.panel, tabs.firstChild, dataWidget(player)],
    () => {
      const name = openTab();
      element.toggleAttribute("data-chosen", name === chosenTab());
      for (const tab of tabs.querySelectorAll("button"))
        tab.ariaPressed = String(tab.value === name);
      const widget = { original: dataWidget(player), selection: selectionWidget }[name] || name;
      if (body.firstElementChild?.getAttribute("data-widget") === widget) return;
      const attributes = { class: widget, "data-widget": widget, "data-role": widget };
      fill(body, widget === "inspector" ? inspectorWithNeighbours() : h("div", attributes));
    },
  );
}
