/** The third side panel: one of several closer looks, chosen by tabs. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { say } from "../../lib/translation.js";
import { playerAround } from "../../run/player.js";
import { panelHeader } from "./frame.js";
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
    inspector: say("Point"),
    ...Object.fromEntries(registered.filter(([, title]) => title)),
  };
}

/** @type {Widget} */
export function details(element, _props, signal) {
  const player = playerAround(element);
  const { look, focus } = player;
  const [tabs, body] = [h("div", { class: "tabs" }), h("div", { class: "details-body" })];
  element.append(panelHeader(element, signal, tabs), body);
  const openTab = () =>
    Object.hasOwn(tabsOf(player), look.panel) ? look.panel : Object.keys(tabsOf(player))[0];

  // Picking a point opens the inspector, and letting go of it brings the earlier tab back.
  let earlier = "";
  /** @type {number | null} */
  let picked = null;
  watch(
    signal,
    () => [player.state.linksApplied],
    () => {
      // A link that names a tab gets that tab, whichever point it names.
      [earlier, picked] = ["", look.panel ? focus.point : null];
    },
  );
  watch(
    signal,
    () => [focus.point, player.state.linksApplied],
    () => {
      if (picked === focus.point) return;
      picked = focus.point;
      if (look.panel !== "inspector") earlier = look.panel;
      look.panel = picked === null ? earlier : "inspector";
      // On a phone this panel is far below the map, which stays in view.
      if (picked !== null) element.scrollIntoView({ block: "nearest" });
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
      element.toggleAttribute("data-chosen", name === look.panel);
      for (const tab of tabs.querySelectorAll("button"))
        tab.ariaPressed = String(tab.value === name);
      const widget = (name === "original" && dataWidget(player)) || name;
      if (body.firstElementChild?.getAttribute("data-widget") === widget) return;
      fill(body, h("div", { class: widget, "data-widget": widget, "data-role": widget }));
    },
  );
}
