/** What other features put at the foot of the Share dialog. */

/** @typedef {(close: () => void) => HTMLElement} ShareAction */

/** @type {Set<ShareAction>} */
export const shareActions = new Set();

/**
 * @param {AbortSignal} signal
 * @param {ShareAction} make called at each opening, with the function that closes the dialog
 */
export function addShareAction(signal, make) {
  shareActions.add(make);
  signal.addEventListener("abort", () => shareActions.delete(make));
}
