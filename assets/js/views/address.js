/** Keeps the address bar and the page's own player in step, so that a reload changes nothing. */

/** @import { Player } from "../run/player.js" */
/** @import { Session } from "../run/session.js" */

import { formatIndices, readIndices, setPageLink, without, withValues } from "../lib/link.js";
import { watch } from "../lib/live.js";
import { SITE_NAMES } from "../lib/site.js";
import { formatView, readView } from "./map/camera.js";

/** Browsers limit how often the address may change, and scrubbing changes it on every refresh. */
const SETTLE_MILLISECONDS = 120;

const LOOK_NAMES = ["frame", "speed", "colour", "trails", "images", "panel", "enlarged", "view"];
const FOCUS_NAMES = ["point", "selection", "class"];

/** The part of the page's link that decides what is computed. */
export function pageRunLink() {
  return without(location.search, [...SITE_NAMES, ...LOOK_NAMES, ...FOCUS_NAMES]);
}

/**
 * Start from the page's link, and write every later change back to it.
 * @param {Pick<Session, "clock" | "focus" | "look">} session
 * @param {() => string} runLink
 * @param {AbortSignal} signal
 * @param {{ state: Pick<Player["state"], "view"> & { enlarged?: string } }} [player] whose view of the map is kept too
 */
export function keepInAddress(session, runLink, signal, player) {
  const query = new URLSearchParams(location.search);
  restore(session, query);
  if (player) {
    player.state.view = readView(query.get("view") ?? "");
    player.state.enlarged = query.get("enlarged") ?? "";
  }

  const { clock, focus, look } = session;
  const pausedAt = () => {
    const { playing, position } = clock.state;
    const isAtEnd = position >= (clock.end || Number.POSITIVE_INFINITY);
    const startsOver = [...clock.players].some(({ state }) => state.startsOver);
    return playing || isAtEnd || startsOver ? null : position;
  };
  const write = () => {
    const current = new URLSearchParams(location.search);
    const link = withValues(runLink(), {
      frame: pausedAt(),
      speed: clock.state.speed === 1 ? null : clock.state.speed,
      colour: look.colour === "class" ? null : look.colour,
      trails: look.trails || null,
      images: look.images || null,
      panel: look.panel || null,
      enlarged: player?.state.enlarged || null,
      view: player ? formatView(player.state.view) : null,
      point: focus.point,
      class: focus.isolated,
      selection: focus.selection && formatIndices(focus.selection),
      ...Object.fromEntries(SITE_NAMES.map((name) => [name, current.get(name)])),
    });
    setPageLink(link);
  };

  let timer = 0;
  let lastWritten = 0;
  watch(
    signal,
    () => [
      ...[runLink(), pausedAt(), clock.state.speed, player?.state.view, player?.state.enlarged],
      ...[focus.point, focus.isolated, focus.selection, ...Object.values(look)],
    ],
    () => {
      clearTimeout(timer);
      const isQuiet = performance.now() - lastWritten > SETTLE_MILLISECONDS;
      lastWritten = performance.now();
      if (isQuiet) write();
      else timer = setTimeout(write, SETTLE_MILLISECONDS);
    },
  );
}

/**
 * @param {Pick<Session, "clock" | "focus" | "look">} session
 * @param {URLSearchParams} query
 */
function restore({ clock, focus, look }, query) {
  const whole = (/** @type {string} */ name) =>
    /^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : null;
  const [frame, speed] = [whole("frame"), Number(query.get("speed"))];
  if (frame === null) clock.start();
  else clock.seek(frame);
  if (speed > 0 && speed <= 100) clock.state.speed = speed;

  const selection = readIndices(query.get("selection") ?? "");
  focus.selection = selection.length ? selection : null;
  focus.point = whole("point");
  focus.isolated = whole("class");
  look.colour = query.get("colour") ?? "class";
  look.panel = query.get("panel") ?? "";
  look.trails = query.get("trails") === "on";
  look.images = query.get("images") === "on";
}
