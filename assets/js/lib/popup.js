/** Panels that a button opens over the page, one at a time. Safari has popovers only from 17. */

/**
 * @typedef {object} Popup
 * @property {HTMLElement} panel
 * @property {HTMLButtonElement} button
 * @property {(isOpen: boolean) => void} onToggle
 */

/** @type {Popup | null} */
let current = null;

/**
 * Let a button open and close a panel. Escape closes it too, as does a press anywhere else.
 * The focus goes to its `data-autofocus`, since a sandboxed frame refuses `autofocus`.
 * @param {Popup["panel"]} panel
 * @param {Popup["button"]} button
 * @param {Popup["onToggle"]} onToggle called just before the panel shows or hides
 */
export function attachPopup(panel, button, onToggle) {
  const popup = { panel, button, onToggle };
  Object.assign(panel, { hidden: true, tabIndex: -1 });
  button.ariaExpanded = "false";
  button.addEventListener("click", () => {
    const wasOpen = current === popup;
    closePopup();
    if (wasOpen) return;
    setOpen(popup, true);
    const first = /** @type {HTMLElement | null} */ (panel.querySelector("[data-autofocus]"));
    (first ?? panel).focus({ preventScroll: true });
  });
}

export function hasPopup() {
  return Boolean(current?.panel.isConnected);
}

/** Close the panel that is open, if any. If it had the focus, its button gets it back. */
export function closePopup() {
  const popup = current;
  if (!popup) return;
  if (popup.panel.contains(document.activeElement)) popup.button.focus({ preventScroll: true });
  setOpen(popup, false);
}

/**
 * @param {Popup} popup
 * @param {boolean} isOpen
 */
function setOpen(popup, isOpen) {
  current = isOpen ? popup : null;
  popup.onToggle(isOpen);
  popup.panel.hidden = !isOpen;
  popup.button.ariaExpanded = String(isOpen);
}

addEventListener(
  "pointerdown",
  (event) => {
    const path = event.composedPath();
    if (current && !path.includes(current.panel) && !path.includes(current.button)) closePopup();
  },
  { capture: true },
);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !hasPopup() || document.querySelector("dialog[open]")) return;
  event.preventDefault(); // so that the page's own Escape leaves it alone
  closePopup();
});
