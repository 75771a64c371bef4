/** Widgets: elements marked `data-widget`, each run by the function registered under its name. */

/**
 * Sets an element up. The signal fires when the element leaves the page.
 * @template [Props=unknown]
 * @typedef {(element: HTMLElement, props: Props, signal: AbortSignal) => void} Widget
 */

/** @type {Record<string, Widget<never>>} */
const widgets = {};

/** @type {Map<HTMLElement, AbortController>} */
const mounted = new Map();

/** @param {Record<string, Widget<never>>} added by their `data-widget` names */
export function registerWidgets(added) {
  Object.assign(widgets, added);
}

/** Mount the page's widgets, now and whenever one is added. */
export function mountWidgets() {
  new MutationObserver((records) => {
    const moved = records.flatMap((record) => [...record.addedNodes, ...record.removedNodes]);
    if (moved.some(holdsWidget)) synchronise();
  }).observe(document.body, { childList: true, subtree: true });
  synchronise();
}

function synchronise() {
  for (const [element, life] of mounted) {
    if (element.isConnected) continue;
    life.abort();
    mounted.delete(element);
  }
  for (const element of document.querySelectorAll("div[data-widget]")) {
    if (!(element instanceof HTMLElement) || mounted.has(element)) continue;
    const life = new AbortController();
    const { widget = "", props = "null" } = element.dataset;
    mounted.set(element, life);
    widgets[widget](element, /** @type {never} */ (JSON.parse(props) ?? {}), life.signal);
  }
}

/** @param {Node} node */
function holdsWidget(node) {
  return node instanceof Element && node.matches("[data-widget], :has([data-widget])");
}
