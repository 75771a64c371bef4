/** Reordering a list's rows by their grips: dragged by mouse or finger, or moved by arrow keys. */

import { claimTouches } from "../../lib/dom.js";

/** A drag this near the window's top or bottom scrolls it. */
const EDGE_PIXELS = 70;
const SCROLL_PIXELS = 12;

/**
 * @param {HTMLElement} row
 * @param {HTMLElement} grip
 * @param {() => void} moved called once the row stands in its new place
 */
export function makeMovable(row, grip, moved) {
  claimTouches(grip);
  grip.onkeydown = (event) => {
    const distance = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!distance) return;
    event.preventDefault();
    const from = placeOf(row);
    while (Math.abs(placeOf(row) - from) < Math.abs(distance) && swap(row, distance));
    row.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (placeOf(row) !== from) moved();
  };
  grip.onpointerdown = (event) => event.button === 0 && drag(row, grip, event, moved);
}

/**
 * @param {HTMLElement} row
 * @param {HTMLElement} grip
 * @param {PointerEvent} event
 * @param {() => void} moved
 */
function drag(row, grip, { pointerId, clientY }, moved) {
  const from = placeOf(row);
  let y = clientY;
  let frame = 0;
  function follow() {
    while (isPast(row.previousElementSibling, y, -1)) swap(row, -1);
    while (isPast(row.nextElementSibling, y, 1)) swap(row, 1);
  }
  function scrollAtEdges() {
    const direction = Number(y > innerHeight - EDGE_PIXELS) - Number(y < EDGE_PIXELS);
    if (y !== clientY) scrollBy({ top: direction * SCROLL_PIXELS, behavior: "instant" });
    follow();
    frame = requestAnimationFrame(scrollAtEdges);
  }
  grip.setPointerCapture(pointerId);
  row.classList.add("dragged");
  grip.onpointermove = (move) => {
    y = move.clientY;
    follow();
  };
  grip.onlostpointercapture = () => {
    cancelAnimationFrame(frame);
    grip.onpointermove = null;
    row.classList.remove("dragged");
    if (placeOf(row) !== from) moved();
  };
  scrollAtEdges();
}

/**
 * Whether the pointer has passed a neighbour's middle.
 * @param {Element | null} neighbour
 * @param {number} y
 * @param {1 | -1} direction
 */
function isPast(neighbour, y, direction) {
  const box = neighbour?.getBoundingClientRect();
  return Boolean(box && direction * (y - box.y - box.height / 2) > 0);
}

/**
 * The neighbour is what moves, since a row taken off the page would lose the pointer and the focus.
 * @param {HTMLElement} row
 * @param {number} direction
 * @returns {boolean} whether there was a neighbour
 */
function swap(row, direction) {
  const neighbour = direction < 0 ? row.previousElementSibling : row.nextElementSibling;
  if (!neighbour) return false;
  const top = scrollY; // the browser would scroll after a row that moves
  row.insertAdjacentElement(direction < 0 ? "afterend" : "beforebegin", neighbour);
  scrollTo({ top, behavior: "instant" });
  return true;
}

/** @param {Element} row */
export function placeOf(row) {
  return [...(row.parentElement?.children ?? [])].indexOf(row);
}
