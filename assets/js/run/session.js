/** What views share: the clock, the points in focus, and how points are drawn. */

import { live } from "../lib/live.js";
import { Clock } from "./clock.js";

/** @type {WeakMap<Element, Session>} */
const sessions = new WeakMap();

export function nothingInFocus() {
  return {
    /** @type {number | null} the point under the pointer */
    hover: null,
    /** @type {[number, number] | null} the pair under the pointer in a matrix */
    pair: null,
    /** @type {number | null} the point in the inspector */
    point: null,
    /** @type {number | null} the new point under inspection */
    newPoint: null,
    /** @type {number[] | null} the lassoed points, ascending */
    selection: null,
    /** @type {number[] | null} a second group to set against the picked points, ascending */
    against: null,
    /** @type {number[] | null} the points that an open search has found */
    matches: null,
    /** @type {number | null} the one class on show */
    isolated: null,
  };
}

/**
 * Let go of all that was about other data.
 * @param {Pick<Session, "focus" | "look">} session
 */
export function forgetData({ focus, look }) {
  Object.assign(focus, nothingInFocus());
  look.names = "";
  if (/^(\d|column:|names$)/.test(look.colour)) look.colour = "class";
}

export class Session {
  focus = live(nothingInFocus());
  /** As in a link. `colour` is "class" for the data's own, and `newPoints` is the link's `new`. */
  look = live({
    colour: "class",
    clusters: "",
    names: "",
    labels: false,
    density: false,
    trails: false,
    images: false,
    panel: "",
    newPoints: "",
  });

  /**
   * Every player inside the element shares the session.
   * @param {HTMLElement} element
   * @param {AbortSignal} signal
   */
  constructor(element, signal) {
    this.clock = new Clock(signal);
    sessions.set(element, this);
  }
}

/**
 * @param {Element | null} element
 * @returns {Session | undefined}
 */
export function sessionAround(element) {
  return element ? (sessions.get(element) ?? sessionAround(element.parentElement)) : undefined;
}
