/** What a tab shows, in a form that another tab can show too. */

/** @import { Page } from "../../run/state.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Slide } from "../lessons/slides.js" */

import { linkValue } from "../../lib/link.js";
import { reducedMotion } from "../../lib/site.js";
import { siteUrl } from "../../lib/urls.js";
import { playerAround } from "../../run/player.js";
import { applyState, readState } from "../../run/state.js";
import { applyPageState, readPageState } from "../../views/address.js";
import { currentSlides } from "../lessons/slides.js";
import { room } from "./room.js";

/**
 * @typedef {object} View
 * @property {string} path from the site's root
 * @property {string} link the state of the page, or of the runs on its slide
 * @property {Slide | null} slide
 * @property {number | null} position the iteration that playback has reached, while it plays
 */

/** How far a follower's playback may be from the lecturer's, in seconds, before it is moved. */
const MAX_LAG = 0.35;

/** The path of the page on show, from the site's root. A follower's address bar has another. */
export function sitePath() {
  if (room.path) return room.path;
  const parts = (/** @type {string} */ path) => path.split("/").filter(Boolean);
  return `/${parts(location.pathname)
    .slice(parts(siteUrl("/")).length)
    .join("/")}`;
}

/** The players of the page or, in a lesson, of the slide that the room is at. */
export function playersOnShow() {
  const anchor = room.anchor ?? currentSlides()?.screen.id;
  const root = currentSlides() && anchor ? document.getElementById(anchor) : document;
  const mounted = root?.querySelectorAll("[data-role=player][data-state]") ?? [];
  return [...mounted].map(playerAround);
}

/** @returns {View | null} null while the page loads, and on pages that are never shown */
export function readView() {
  const [path, slide, [player]] = [sitePath(), currentSlides()?.read() ?? null, playersOnShow()];
  const link = slide && player ? readState(pageOf(player)) : readPageState();
  const isShown = ["/", "/compare"].includes(path) ? link !== null : slide || path === "/lessons";
  if (!isShown) return null;
  const isPlaying = player?.clock.state.playing && player.shown && !player.state.pending;
  return {
    path,
    link: link ?? "",
    slide,
    position: isPlaying ? player.clock.state.position : null,
  };
}

/**
 * Show a view on the page that it is of.
 * @param {View} view
 * @param {boolean} isArriving whether to go to its slide too
 * @returns {boolean} false if the page is not ready for all of it yet
 */
export function applyView({ path, link, slide }, isArriving) {
  if (slide) {
    if (!currentSlides()?.apply(slide, isArriving)) return false;
    const [player] = playersOnShow();
    if (player) applyState(pageOf(player), link);
    return true;
  }
  applyPageState(link);
  return readPageState() !== null || path === "/lessons";
}

/**
 * Where a view's playback is after so many seconds, at this page's rate.
 * @param {number} position
 * @param {number} seconds
 */
export function positionAfter(position, seconds) {
  return position + seconds * (playersOnShow()[0]?.clock.rate ?? 0);
}

/**
 * Keep playback with a view's. Runs arrive in their own time, so this is called again and again.
 * @param {View} view
 * @param {number} age in seconds
 */
export function keepTime({ link, position }, age) {
  const [clock, frame] = [playersOnShow()[0]?.clock, linkValue(link, "frame")];
  if (!clock?.end) return;
  if (frame !== null) clock.seek(Number(frame));
  if (frame !== null || position === null) return;
  const due = reducedMotion.matches ? clock.end : positionAfter(position, age);
  const reachable = Math.max(0, Math.min(due, clock.arrived));
  if (due >= clock.end) clock.seek(clock.end);
  else if (
    !clock.state.playing ||
    Math.abs(reachable - clock.state.position) > MAX_LAG * clock.rate
  )
    Object.assign(clock.state, { position: reachable, playing: true });
}

/**
 * A lesson's figure as a page, by its first player.
 * @param {Player} player
 * @returns {Page}
 */
function pageOf(player) {
  const { state } = player;
  const open = (/** @type {string} */ link) => player.open(link);
  return { session: player, display: state, runLink: () => state.link, open };
}
