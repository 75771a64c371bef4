/** A page's whole state as a link: its run, the frame, the look, the focus and the view. */

/** @import { Matrix } from "../maths/procrustes.js" */
/** @import { Clock } from "./clock.js" */
/** @import { Session } from "./session.js" */
/** @import { View } from "./view.js" */

import {
  formatIndices,
  linkValue,
  readIndices,
  SITE_NAMES,
  without,
  withValues,
} from "../lib/link.js";
import { Player } from "./player.js";
import { nothingInFocus } from "./session.js";
import { formatTurn, readTurn } from "./turn.js";
import { formatView, readView } from "./view.js";

/**
 * @typedef {object} Page a playground or a comparison
 * @property {Pick<Session, "clock" | "focus" | "look">} session
 * @property {{ view: View, orientation?: Matrix | null, enlarged?: string, linksApplied?: number }} display live state
 * @property {() => string} runLink
 * @property {(runLink: string) => boolean} open show a link's runs; false if it already did
 */

const LOOK_NAMES = [
  ...["frame", "speed", "colour", "clusters", "names", "labels", "density", "trails", "images"],
  ...["panel", "enlarged", "view", "new"],
];
const FOCUS_NAMES = ["point", "selection", "against", "class", "new_point"];
const MAX_SPEED = 100;

/**
 * The part of a link that decides what is computed.
 * @param {string} link
 */
export function runLinkOf(link) {
  return without(link, [...SITE_NAMES, ...LOOK_NAMES, ...FOCUS_NAMES, "turn"]);
}

/**
 * The link that shows what a page now shows. Defaults are left out.
 * @param {Page} page
 */
export function readState({ session, display, runLink }) {
  const { clock, focus, look } = session;
  const link = withValues(runLink(), {
    ...(!linkValue(runLink(), "changes") && { undo: null }),
    frame: pausedAt(clock),
    speed: clock.state.speed === 1 ? null : clock.state.speed,
    colour: look.colour === "class" ? null : look.colour,
    clusters: look.clusters || null,
    names: look.names || null,
    labels: look.labels && null,
    density: look.density || null,
    trails: look.trails || null,
    images: look.images || null,
    panel: look.panel || null,
    enlarged: display.enlarged || null,
    view: formatView(display.view),
    turn: formatTurn(display.orientation),
    point: focus.point,
    new: look.newPoints || null,
    new_point: focus.newPoint,
    class: focus.isolated,
    selection: focus.selection && formatIndices(focus.selection),
    against: focus.against && formatIndices(focus.against),
  });
  if (!isOpening(session, without(link, ["images"]))) return link;
  return look.images ? "" : "images=off";
}

/**
 * What `readState` depends on, for `watch`. A large selection is too slow to format each refresh.
 * @param {Page} page
 */
export function stateInputs({ session: { clock, focus, look }, display, runLink }) {
  return [
    ...[runLink(), pausedAt(clock), clock.state.speed, display.view, display.enlarged],
    ...[focus.point, focus.newPoint, focus.isolated, focus.selection, focus.against],
    ...[...Object.values(look), display.orientation],
  ];
}

/**
 * Make a page show a link, at mount or later. What the link leaves out returns to its default.
 * With no frame, another run plays from its start, and the run on show plays on from where it is.
 * @param {Page} page
 * @param {string} link
 */
export function applyState({ session, display, open }, link) {
  const { clock, focus, look } = session;
  const query = new URLSearchParams(link);
  const whole = (/** @type {string} */ name) =>
    /^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : null;
  const points = (/** @type {string} */ name) => {
    const indices = readIndices(query.get(name) ?? "");
    return indices.length ? indices : null;
  };

  const isAnotherRun = open(runLinkOf(link));
  const [frame, speed] = [whole("frame"), Number(query.get("speed"))];
  if (frame !== null) {
    for (const { state } of clock.players) state.startsOver = false;
    clock.seek(frame);
  } else if (isAnotherRun) clock.start();
  else if (pausedAt(clock) !== null) clock.play();
  clock.state.speed = speed > 0 && speed <= MAX_SPEED ? speed : 1;

  if (isAnotherRun) Object.assign(focus, nothingInFocus());
  focus.selection = points("selection");
  focus.against = points("against");
  focus.point = whole("point");
  focus.newPoint = whole("new_point");
  focus.isolated = whole("class");
  look.colour = query.get("colour") ?? "class";
  look.newPoints = query.get("new") ?? "";
  look.clusters = query.get("clusters") ?? "";
  look.names = query.get("names") ?? "";
  look.panel =
    query.get("panel") ?? (focus.selection && session instanceof Player ? "selection" : "");
  look.labels = query.get("labels") !== "off";
  look.density = query.get("density") === "on";
  look.trails = query.get("trails") === "on";
  look.images = query.has("images") ? query.get("images") === "on" : isOpening(session, link);
  display.view = readView(query.get("view") ?? "");
  display.orientation = readTurn(query.get("turn"));
  display.enlarged = query.get("enlarged") ?? "";
  display.linksApplied = (display.linksApplied ?? 0) + 1;
}

/**
 * Whether this is the playground's bare address, the one link that draws images unasked.
 * @param {Page["session"]} session
 * @param {string} link
 */
function isOpening(session, link) {
  return session instanceof Player && !without(link, SITE_NAMES);
}

/**
 * The iteration at which playback rests, be it the last, or null while it plays.
 * @param {Clock} clock
 */
function pausedAt({ state: { playing, position }, end, players }) {
  const startsOver = [...players].some(({ state }) => state.startsOver);
  const iteration = end ? Math.min(position, end) : position;
  return playing || startsOver || !Number.isFinite(iteration) ? null : iteration;
}
