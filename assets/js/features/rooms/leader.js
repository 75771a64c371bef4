/** Leading a room: this tab tells the server what it shows, and hears how many are there. */

/** @import { Poll, Ticket } from "./room.js" */
/** @import { View } from "./view.js" */

import { Restartable } from "../../lib/latest.js";
import { sleep } from "../../lib/live.js";
import { site } from "../../lib/site.js";
import { stored } from "../../lib/storage.js";
import { applyHold } from "./hold.js";
import { withdrawQuestion } from "./questions.js";
import { isLeading, outsideAnyRoom, room, stageOf } from "./room.js";
import { isRefusal, send } from "./server.js";
import { positionAfter, readView } from "./view.js";

/**
 * @typedef {Ticket & { tab: string, poll: Poll | null, address?: string, declined?: string[] }} Lead
 *
 * @typedef {object} Status
 * @property {"closed" | "moved"} [end] why this tab leads no more; then it has nothing else
 * @property {number} present
 * @property {number} answers
 * @property {number[] | null} tally
 * @property {string[] | null} unshared null unless a view was sent
 */

/** In milliseconds. Each view that is sent costs a request of every follower, so they are spaced. */
const PACE = { look: 60, afterView: 180, count: 1000, countAnswers: 400, afterFailure: 1000 };
/** Playback is reported again once it is this many seconds from where followers take it to be. */
const MAX_DRIFT = 0.6;
const FORBIDDEN = 403;

/**
 * A duplicated tab gets a copy of this storage. So the lead is there only between two pages of the
 * tab, and otherwise in memory.
 */
const handover = stored("sessionStorage", "tsne-playground.lead.1");
const reporting = new Restartable();
let tab = "";

/** Start a room, or make this the tab that the browser's open room follows. */
export async function takeTheLead() {
  lead(await send("POST", ""));
}

/** @param {string} code */
export async function closeRoom(code) {
  await send("DELETE", `/${code}`);
  if (isLeading()) stopLeading("none");
}

/** Go on leading if this tab's last page did, and hand on to its next. */
export function resumeLeading() {
  function resume() {
    const handed = handover.read();
    if (!handed) return;
    handover.write("");
    lead(JSON.parse(handed));
  }
  resume();
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
  addEventListener("pagehide", () => {
    if (!isLeading()) return;
    const { code, key, address, declined } = room;
    const poll = room.poll?.isRevealed ? null : room.poll; // a revealed one belongs to this page
    handover.write(JSON.stringify({ code, key, tab, poll, address, declined }));
    reporting.abort();
    room.role = "none";
  });
}

/** @param {Lead} given */
function lead({ tab: ownTab, ...known }) {
  tab = ownTab;
  Object.assign(room, outsideAnyRoom(), known, { role: "leading" });
  keepReporting(reporting.restart());
}

/** @param {"none" | "closed" | "moved"} role */
function stopLeading(role) {
  reporting.abort();
  Object.assign(room, outsideAnyRoom(), { role });
}

/**
 * Each report says all that should be on the phones, so one that is lost is simply made again.
 * @param {AbortSignal} signal
 */
async function keepReporting(signal) {
  /** @type {{ view: View | null, viewed: number, poll: string, at: number }} */
  let sent = { view: null, viewed: 0, poll: "", at: Number.NEGATIVE_INFINITY };
  while (!signal.aborted) {
    applyHold();
    const [view, at] = [readView(), performance.now()];
    if (room.poll?.isRevealed && hasMovedOn(sent.view, view)) withdrawQuestion();
    const isFresh = room.allowed.length > 0 || differs(sent.view, view, (at - sent.viewed) / 1000);
    const poll = stageOf(room.poll);
    const isCountDue = at - sent.at > (room.poll ? PACE.countAnswers : PACE.count);
    if (!isFresh && poll === sent.poll && !isCountDue) await sleep(PACE.look);
    else if (await report(isFresh ? view : null, signal)) {
      sent = { ...sent, poll, at, ...(isFresh && { view, viewed: at }) };
      await sleep(isFresh ? PACE.afterView : 0);
    } else await sleep(PACE.afterFailure);
  }
}

/**
 * @param {View | null} sent
 * @param {View | null} view
 */
function hasMovedOn(sent, view) {
  return site.present && sent && view && sent.slide?.anchor !== view.slide?.anchor;
}

/**
 * @param {View | null} sent
 * @param {View | null} view
 * @param {number} seconds since it was sent
 */
function differs(sent, view, seconds) {
  if (!sent || !view) return Boolean(view);
  const still = (/** @type {View} */ one) =>
    JSON.stringify({ ...one, position: one.position === null });
  if (still(sent) !== still(view)) return true;
  if (sent.position === null || view.position === null) return false;
  const drift = Math.abs(view.position - positionAfter(sent.position, seconds));
  return drift > positionAfter(0, MAX_DRIFT);
}

/**
 * @param {View | null} view
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether the server took it
 */
async function report(view, signal) {
  const { code, poll, allowed } = room;
  try {
    /** @type {Status} */
    const status = await send("PUT", `/${code}`, { tab, view, poll, allowed });
    if (signal.aborted) return false;
    if (status.end) stopLeading(status.end);
    else {
      const { present, answers, tally, unshared } = status;
      Object.assign(room, { present, isOffline: false, problem: "" });
      if (room.allowed === allowed && allowed.length) room.allowed = [];
      if (unshared && String(unshared) !== String(room.unshared)) room.unshared = unshared;
      if (poll && room.poll === poll) room.answers = answers;
      if (poll && room.poll === poll && tally && !poll.tally) room.poll = { ...poll, tally };
    }
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    if (!isRefusal(error)) room.isOffline = true;
    else if (error.status === FORBIDDEN) stopLeading("closed");
    else Object.assign(room, { isOffline: false, problem: error.message });
    return false;
  }
}
