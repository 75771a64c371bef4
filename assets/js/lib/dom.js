/** Small helpers for building the page. Strings always become text, never markup. */

import { attachPopup } from "./popup.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Make an element. An attribute that is a function is a listener, as in `{ onclick() {} }`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value !== undefined && value !== null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} name one of the icons in icons.css */
export function icon(name) {
  return h("span", { class: `icon icon-${name}` });
}

/**
 * @param {string} name the icon
 * @param {string} label
 * @param {() => void} [onclick]
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "tool", title: label, "aria-label": label, onclick };
  return h("button", attributes, icon(name));
}

/**
 * @param {string} label
 * @param {() => void} [onclick]
 * @param {string} [style]
 */
export function textButton(label, onclick, style = "btn-quiet") {
  return h("button", { type: "button", class: `btn ${style}`, onclick }, label);
}

/**
 * Open a panel beside a button. It closes on Escape, or on a click elsewhere.
 * @param {HTMLButtonElement} button
 * @param {() => Child[]} content called at each opening
 * @param {() => void} [onClose]
 */
export function menu(button, content, onClose) {
  const panel = h("div", { class: "menu" });
  attachPopup(panel, button, (isOpen) => {
    if (!isOpen) return onClose?.();
    fill(panel, ...content());
    const { left, top, bottom } = button.getBoundingClientRect();
    const opensUp = top > innerHeight / 2;
    panel.style.setProperty("--left", `${left}px`);
    panel.style.top = opensUp ? "auto" : `${bottom + 4}px`;
    panel.style.bottom = opensUp ? `${innerHeight - top + 4}px` : "auto";
  });
  return panel;
}

/**
 * Listen for clicks on every button of a name, wherever on the page it is.
 * @param {string} name
 * @param {(value: string) => void} listener gets the button's value
 * @param {AbortSignal} [signal]
 */
export function onButton(name, listener, signal) {
  const onClick = (/** @type {Event} */ { target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.name === name) listener(button.value);
  };
  addEventListener("click", onClick, { signal });
}

let identifiers = 0;

/** An id that no other element has. */
export function uniqueId() {
  identifiers += 1;
  return `element-${identifiers}`;
}

/**
 * Keep a finger's moves on an element from the browser. Even with `touch-action: none`, Chromium
 * takes a quick stroke for a fling, and spends the next tap on stopping it.
 * @param {HTMLElement} element
 */
export function claimTouches(element) {
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}
