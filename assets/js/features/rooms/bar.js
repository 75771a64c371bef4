/** The line that says that a tab is live, or is following one that is. */

/** @import { Child } from "../../lib/dom.js" */

import { fill, h, iconButton, textButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { watch, watchScoped } from "../../lib/live.js";
import { markPage } from "../../lib/site.js";
import { say, sayPlural } from "../../lib/translation.js";
import { columnsOf, uploadIn } from "../uploads/server.js";
import { sharedColumns } from "../uploads/summary.js";
import { leave } from "./follower.js";
import { codeElement, showInvitation } from "./invitation.js";
import { startMirroring, stopMirroring } from "./mirror.js";
import { typeQuestion } from "./questions.js";
import { heldBack, isLeading, room } from "./room.js";

/** @param {number} count */
export function presence(count) {
  if (!count) return say("Nobody here yet");
  return sayPlural("{count} person here", "{count} people here", { count });
}

/** @param {AbortSignal} signal */
export function bar(signal) {
  const element = h("div", { class: "room-bar" });
  watchScoped(
    signal,
    () => [room.role],
    (life) => {
      const hadFocus = element.contains(document.activeElement);
      element.dataset.as = room.role;
      if (isLeading()) markPage(life, "data-leading");
      fill(element, ...(room.role === "none" ? [] : [stateLine(life), ...actions(life)]));
      if (hadFocus) element.querySelector("button")?.focus();
    },
  );
  return element;
}

/** @param {AbortSignal} signal */
function stateLine(signal) {
  const line = h("span", { class: "room-state", role: "status" });
  watch(
    signal,
    () => [stateInWords()],
    () => {
      line.textContent = stateInWords();
      line.classList.toggle("troubled", room.isOffline || Boolean(isLeading() && room.problem));
    },
  );
  return line;
}

function stateInWords() {
  const trouble = room.isOffline ? say("Reconnecting…") : "";
  if (isLeading()) return [say("Live"), trouble || room.problem].filter(Boolean).join(" · ");
  if (trouble) return trouble;
  if (room.role === "following")
    return room.isPrivate ? say("The lecturer is at private data") : say("Following");
  if (room.role === "alone") return say("On your own");
  return room.role === "moved"
    ? say("Another tab now leads the room.")
    : say("The room has ended.");
}

/**
 * @param {AbortSignal} signal
 * @returns {Child[]}
 */
function actions(signal) {
  if (room.role === "leading") return leaderActions(signal);
  if (room.role === "alone") {
    const rejoin = textButton(say("Rejoin"), startMirroring, "btn-primary");
    return [rejoin, iconButton("close", say("Leave the room"), () => leave())];
  }
  if (room.role !== "following")
    return [iconButton("close", say("Dismiss"), () => Object.assign(room, { role: "none" }))];
  const tryIt = textButton(say("Try it myself"), stopMirroring, "btn-outline");
  watch(
    signal,
    () => [heldBack(), room.path],
    () => {
      tryIt.disabled = heldBack() !== "none";
      tryIt.style.visibility = room.path.startsWith("/join") ? "hidden" : "";
    },
  );
  return [tryIt];
}

/** @param {AbortSignal} signal */
function leaderActions(signal) {
  const [address, count] = [h("span", { class: "room-address" }), h("span")];
  const invite = () => showInvitation(room);
  const label = say("Show how to join the room");
  const attributes = {
    type: "button",
    class: "btn btn-quiet",
    title: label,
    onclick: invite,
  };
  const code = h("button", attributes, address, codeElement(room.code));
  const reconsider = textButton(say("Hidden from the room"), () =>
    Object.assign(room, { declined: [] }),
  );
  reconsider.classList.add("room-hidden");
  const ask = () => typeQuestion(null);
  addShortcuts(
    signal,
    { keys: ["J"], label, act: invite },
    { keys: ["V"], label: say("Ask the class"), act: ask },
  );
  watch(
    signal,
    () => [room.address, room.present, room.unshared, room.declined],
    () => {
      [address.textContent, count.textContent] = [room.address, presence(room.present)];
      reconsider.hidden = !room.unshared.length || undecided().length > 0;
    },
  );
  return [reconsider, code, count, textButton(say("Ask a question"), ask, "btn-outline")];
}

function undecided() {
  return room.unshared.filter((name) => ![...room.declined, ...room.allowed].includes(name));
}

/**
 * Asks before the room is shown an upload. It is no dialog, so that it never stops a lecture.
 * @param {AbortSignal} signal
 */
export function consent(signal) {
  const element = h("div", { class: "room-consent", role: "alert" });
  watchScoped(
    signal,
    () => [String(undecided())],
    async (life) => {
      const names = undecided();
      if (!names.length) return fill(element);
      const warning = say(
        "Everyone in the room could then see and download every row, until the room ends. Ignored columns stay hidden.",
      );
      const words = h(
        "div",
        {},
        h("strong", {}, say("Show your uploaded data to the room?")),
        " ",
        warning,
      );
      const decline = () => Object.assign(room, { declined: [...room.declined, ...names] });
      const allow = () => Object.assign(room, { allowed: room.unshared });
      const buttons = [
        textButton(say("Keep it private"), decline, "btn-outline"),
        textButton(say("Show it"), allow, "btn-primary"),
      ];
      fill(element, words, h("div", { class: "room-actions" }, ...buttons));
      const dataset = uploadIn(location.search);
      const columns =
        dataset && names.includes(dataset) && (await columnsOf(dataset, life).catch(() => null));
      if (columns) words.append(sharedColumns(columns));
    },
  );
  return element;
}
