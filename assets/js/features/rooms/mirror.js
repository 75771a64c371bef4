/** Showing the lecturer's view at /join/CODE, and stepping out of it and back, with no reload. */

/** @import { View } from "./view.js" */

import { showInPlace } from "../../lib/dash.js";
import { Restartable } from "../../lib/latest.js";
import { withSiteValues } from "../../lib/link.js";
import { siteUrl } from "../../lib/urls.js";
import { measuring } from "../lessons/runs.js";
import { applyHold } from "./hold.js";
import { heldBack, room } from "./room.js";
import { applyView, keepTime, playersOnShow, sitePath } from "./view.js";

const CHECK_MILLISECONDS = 100;
/** A page that has not come by then was lost on the way. */
const PAGE_TIMEOUT_MILLISECONDS = 10_000;
/** What changes the run, its playback or its look. Looking closer at it does not. */
const CONTROLS = "main :is(button, input, select):not(.tabs *, .statement *), [name=upload]";
const PLAYBACK_KEYS = [" ", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End"];

const mirroring = new Restartable();
/** @type {{ view: View | null, at: number }} */
let wanted = { view: null, at: 0 };
let page = { hasCome: () => true, asked: 0 };
/** The view as it was last applied, so that a student's own zoom lasts until the next. */
let applied = "";

/**
 * @param {View | null} view
 * @param {number} age in seconds
 */
export function mirror(view, age) {
  wanted = { view, at: performance.now() - 1000 * age };
  if (room.role === "following") catchUp();
}

export function startMirroring() {
  const signal = mirroring.restart();
  [page, applied] = [{ hasCome: () => true, asked: 0 }, ""];
  Object.assign(room, { role: "following", path: sitePath() });
  setAddress(`/join/${room.code}`, location.search);
  measuring.waitsForRest = true;
  const timer = setInterval(catchUp, CHECK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const type of ["click", "input", "keydown"])
    addEventListener(type, stopIfUsed, { signal, capture: true });
  catchUp();
}

/** Keep the page as it is, at its own address. */
export function stopMirroring() {
  if (room.role !== "following") return;
  mirroring.abort();
  measuring.waitsForRest = false;
  setAddress(room.path, location.search + location.hash);
  Object.assign(room, { role: "alone", path: "", anchor: undefined });
  for (const { state } of playersOnShow()) state.tool = "move";
}

/** An upload that the room showed must not stay on the page once the room has ended. */
export function dropSharedData() {
  if (!/=room-/.test(location.search)) return;
  setAddress("/join", ownSearch(""));
  showInPlace("/join");
}

/**
 * A student who takes a control is trying it, and would otherwise lose it at the next change.
 * @param {Event} event
 */
function stopIfUsed(event) {
  const { target } = event;
  if (!(target instanceof Element) || target.closest("dialog, .room-dock")) return;
  const isUsed =
    event instanceof KeyboardEvent
      ? PLAYBACK_KEYS.includes(event.key) && !wanted.view?.slide && playersOnShow().length > 0
      : target.closest(CONTROLS);
  if (!isUsed) return;
  if (heldBack() === "none") return stopMirroring();
  event.stopPropagation();
  event.preventDefault();
}

function catchUp() {
  const { view, at } = wanted;
  if (!view) return;
  const isLost = !page.hasCome() && performance.now() - page.asked > PAGE_TIMEOUT_MILLISECONDS;
  if (view.path !== room.path || isLost) open(view);
  if (!page.hasCome()) return;

  const isArriving = room.anchor !== view.slide?.anchor;
  room.anchor = view.slide?.anchor;
  applyHold();
  const version = JSON.stringify([view.link, view.slide, heldBack()]);
  if (version !== applied && applyView(view, isArriving)) applied = version;
  for (const { state } of playersOnShow()) state.tool = "pan"; // a dragged point makes another run
  if (heldBack() !== "run") keepTime(view, (performance.now() - at) / 1000);
  applyHold();
}

/** @param {View} view */
function open({ path, link, slide }) {
  setAddress(`/join/${room.code}`, ownSearch(slide ? "" : link));
  page = { hasCome: showInPlace(path), asked: performance.now() };
  applied = "";
  Object.assign(room, { path, anchor: undefined });
  document.title = "t-SNE Playground";
  scrollTo({ top: 0, behavior: "instant" });
}

/**
 * @param {string} path from the site's root
 * @param {string} rest
 */
function setAddress(path, rest) {
  history.replaceState(null, "", siteUrl(path) + rest);
}

/**
 * A link with this reader's language and theme.
 * @param {string} link
 */
function ownSearch(link) {
  return new URL(withSiteValues(`?${link}`), location.href).search;
}
