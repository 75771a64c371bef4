/** Being in a room: hearing its news, answering its questions, and leaving it. */

/** @import { Poll, Ticket } from "./room.js" */
/** @import { View } from "./view.js" */

import { latestWins, Restartable } from "../../lib/latest.js";
import { sleep } from "../../lib/live.js";
import { backOff, fetchJson } from "../../lib/requests.js";
import { stored } from "../../lib/storage.js";
import { siteUrl } from "../../lib/urls.js";
import { dropSharedData, mirror, startMirroring, stopMirroring } from "./mirror.js";
import { isFollower, isLeading, outsideAnyRoom, room, stageOf } from "./room.js";
import { isRefusal, send } from "./server.js";

/**
 * With no news, it has only the revision. Once the room has ended, it is null.
 * @typedef {object} News
 * @property {number} revision
 * @property {View | null} view
 * @property {number} age of the view, in seconds
 * @property {boolean} isPrivate
 * @property {Poll | null} poll
 * @property {number | null} choice this browser's answer to it
 */

/** The server answers within 25 seconds, news or not. */
const TIMEOUT_MILLISECONDS = 32_000;
/** A server that cannot hold a request answers it at once, and is then asked at this pace. */
const MIN_IDLE_MILLISECONDS = 1000;

const lastTicket = stored("sessionStorage", "tsne-playground.room.1");
const listening = new Restartable();

const pathOfRoom = () => `/${room.code}${room.key}`;

/** @returns {Ticket | null} */
function storedTicket() {
  return JSON.parse(lastTicket.read() || "null");
}

/**
 * Follow the room that has a code. Rejects as `send` does.
 * @param {string} code as it was typed
 * @param {string} key from a QR code, or ""
 */
export async function join(code, key) {
  const known = storedTicket();
  /** @type {Ticket} */
  const ticket = await send("POST", "/join", { code, key: key || known?.key || "" });
  lastTicket.write(JSON.stringify(ticket));
  Object.assign(room, outsideAnyRoom(), ticket);
  mirror(null, 0);
  startMirroring();
  listen();
}

/** Stay in the room that this tab's last page was in, on its own. */
export function resumeFollowing() {
  const ticket = storedTicket();
  if (ticket && !isLeading()) Object.assign(room, ticket, { role: "alone" });
  if (isFollower()) listen();
  // A hidden tab holds no connection, and one that wakes asks at once.
  document.addEventListener("visibilitychange", listen);
  for (const type of ["online", "pageshow"]) addEventListener(type, listen);
  addEventListener("pagehide", () => room.role === "following" && sayGoodbye());
}

/** @param {"none" | "closed"} [role] */
export function leave(role = "none") {
  if (role === "none") sayGoodbye();
  stopMirroring();
  listening.abort();
  lastTicket.write("");
  Object.assign(room, outsideAnyRoom(), { role });
}

/** @param {number} choice */
export function choose(choice) {
  room.choice = choice;
  sendChoice();
}

const sendChoice = latestWins(async () => {
  const isDue = () => room.poll?.isRevealed === false && room.choice !== room.sentChoice;
  for (let failures = 0; isDue() && room.choice !== null; ) {
    const [poll, choice] = [room.poll?.id, room.choice];
    try {
      await send("POST", `${pathOfRoom()}/vote`, { poll, choice });
      if (room.poll?.id === poll) Object.assign(room, { sentChoice: choice, problem: "" });
    } catch (error) {
      if (!isRefusal(error)) await backOff(failures++);
      else Object.assign(room, { choice: room.sentChoice, problem: error.message });
    }
  }
});

function sayGoodbye() {
  navigator.sendBeacon(siteUrl(`/rooms${pathOfRoom()}/leave`));
}

async function listen() {
  const signal = listening.restart();
  let [revision, failures] = [-1, 0];
  while (!signal.aborted && isFollower() && !document.hidden) {
    const asked = performance.now();
    // After a failure the server is not to wait, or the page would look offline for that long.
    const news = await newsAfter(failures ? -1 : revision, signal).catch(() => undefined);
    if (signal.aborted || !isFollower()) return;
    room.isOffline = news === undefined;
    if (news === null) return end();
    if (!news) await backOff(failures++);
    else if (news.revision === revision)
      await sleep(asked + MIN_IDLE_MILLISECONDS - performance.now());
    else hear(news);
    if (news) [revision, failures] = [news.revision, 0];
  }
}

/**
 * @param {number} after a revision
 * @param {AbortSignal} signal
 * @returns {Promise<News | null>}
 */
async function newsAfter(after, signal) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), TIMEOUT_MILLISECONDS);
  signal.addEventListener("abort", () => request.abort(), { signal: request.signal });
  try {
    return await fetchJson(`/rooms${pathOfRoom()}/news`, { after }, { signal: request.signal });
  } finally {
    clearTimeout(timer);
    request.abort();
  }
}

/** @param {News} news */
function hear({ view, age, isPrivate, poll, choice }) {
  // In between, this page knows its own answer sooner than the news does.
  if (stageOf(poll) !== stageOf(room.poll))
    Object.assign(room, { poll, choice, sentChoice: choice, problem: "" });
  room.isPrivate = isPrivate;
  mirror(view, age);
}

function end() {
  leave("closed");
  dropSharedData();
}
