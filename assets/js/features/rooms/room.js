/** What this tab knows of its room, and the question that is on its screen. */

/** @import { Question } from "./question-form.js" */

import { live } from "../../lib/live.js";
import { site } from "../../lib/site.js";

/**
 * A question that has been put. Followers get its answer and explanation only once it is revealed.
 * @typedef {object} Poll
 * @property {string} id
 * @property {Question} question
 * @property {string} source the path and anchor of the slide that it comes from, or ""
 * @property {boolean} isRevealed
 * @property {number[] | null} [tally] the answers for each option
 *
 * @typedef {{ code: string, key: string }} Ticket
 *
 * A follower is "alone" while trying things out. A leader's room may have "moved" to another tab.
 * @typedef {"none" | "leading" | "following" | "alone" | "closed" | "moved"} Role
 */

export function outsideAnyRoom() {
  return {
    /** @type {Role} */
    role: "none",
    code: "",
    key: "",
    isOffline: false,
    /** Why the server refused the last request. */
    problem: "",
    /** @type {Poll | null} */
    poll: null,

    /** For the leader: how many are there, and how many of them have answered. */
    present: 0,
    answers: 0,
    /** Where to join, as a student would type it. */
    address: "",
    /** @type {string[]} the uploads on this page that the room may not show */
    unshared: [],
    /** @type {string[]} those that the lecturer has said no to */
    declined: [],
    /** @type {string[]} those that the lecturer has just said yes to */
    allowed: [],

    /** For a follower: whether the lecturer is at an upload that the room may not show. */
    isPrivate: false,
    /** The page that is on show under /join/CODE. */
    path: "",
    /** @type {string | undefined} the lecturer's slide */
    anchor: undefined,
    /** @type {number | null} the option chosen, and the one that the server has */
    choice: null,
    /** @type {number | null} */
    sentChoice: null,
  };
}

export const room = live(outsideAnyRoom());

export function isLeading() {
  return room.role === "leading";
}

/** Whether this tab is taken to be on a projector, where notes and answers must not show. */
export function isSeenByClass() {
  return site.present || isLeading();
}

export function isFollower() {
  return room.role === "following" || room.role === "alone";
}

/**
 * Text that differs whenever a poll is to be drawn or reported anew.
 * @param {Poll | null} poll
 */
export function stageOf(poll) {
  return `${poll?.id} ${poll?.isRevealed} ${poll?.question.answer}`;
}

/** What an open question holds back on this screen. */
export function heldBack() {
  const { poll, role } = room;
  return poll && !poll.isRevealed && role !== "alone" ? poll.question.hold : "none";
}
