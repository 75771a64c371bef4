/** The part of the lecturer's page that starts a room, shows its code and closes it. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Ticket } from "./room.js" */

import { titledDialog } from "../../lib/dialog.js";
import { fill, h, icon, textButton } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { fetchJson, retry } from "../../lib/requests.js";
import { say, sayPlural } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";
import { presence } from "./bar.js";
import { leave } from "./follower.js";
import { invitation, showInvitation } from "./invitation.js";
import { closeRoom, takeTheLead } from "./leader.js";
import { isFollower, isLeading, room } from "./room.js";
import { reasonFor } from "./server.js";

/**
 * @typedef {Ticket & { isOpen: boolean, started: number, questions: number, present: number }} OwnRoom
 */

/** @type {Widget} */
export function roomPanel(element, _props, signal) {
  const problem = h("p", { class: "room-problem", role: "alert" });
  const count = h("strong", { class: "room-count" });

  async function show() {
    /** @type {OwnRoom[]} */
    const rooms = await retry(() => fetchJson("/rooms"));
    const open = rooms.find(({ isOpen }) => isOpen);
    count.textContent = presence(open?.present ?? 0);
    const hadFocus = element.contains(document.activeElement);
    fill(element, ...(open ? opened(open) : closed()), problem, downloads(rooms));
    if (hadFocus) element.querySelector("button")?.focus();
  }

  /** @param {() => Promise<unknown>} action */
  function attempt(action) {
    problem.textContent = "";
    return action().catch((error) => fill(problem, reasonFor(error)));
  }

  function leadHere() {
    if (isFollower()) leave();
    attempt(takeTheLead);
  }

  function closed() {
    const start = textButton(say("Start a room"), leadHere, "btn-primary");
    start.dataset.role = "start-room";
    const about = say("Students’ phones show what this tab shows, and answer your questions.");
    return [head(about, start)];
  }

  /** @param {OwnRoom} open */
  function opened(open) {
    const close = () =>
      attempt(async () => {
        await closeRoom(open.code);
        await show();
      });
    const closer = textButton(say("Close the room"), () => confirmClosing(close));
    const parts = isLeading()
      ? head(
          say("Phones follow this tab as you move through the site. This page stays private."),
          count,
          closer,
        )
      : head(
          say("Your room is open, but it does not follow this tab."),
          textButton(say("Lead from this tab"), leadHere, "btn-primary"),
          closer,
        );
    const enlarger = textButton(say("Show it large"), () => showInvitation(open));
    enlarger.prepend(icon("enlarge"));
    return [parts, invitation(open, "room-code"), enlarger];
  }

  watch(signal, () => [room.role, room.poll?.id], show);
  watch(
    signal,
    () => [room.present],
    () => fill(count, presence(room.present)),
  );
}

/**
 * @param {string} about
 * @param {...Element} actions
 */
function head(about, ...actions) {
  const words = h("div", {}, h("h2", {}, say("Live room")), h("p", {}, about));
  return h("div", { class: "room-head" }, words, h("div", { class: "room-actions" }, ...actions));
}

/** @param {() => void} close */
function confirmClosing(close) {
  const { dialog, body } = titledDialog(say("Close the room?"), "closing-room");
  const agree = () => {
    dialog.close();
    close();
  };
  const buttons = [
    textButton(say("Cancel"), () => dialog.close()),
    textButton(say("Close it"), agree, "btn-primary"),
  ];
  body.append(
    h("p", {}, say("Its code stops working, and everyone is told. Its answers stay for a week.")),
    h("div", { class: "dialog-foot" }, ...buttons),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

/** @param {OwnRoom[]} rooms */
function downloads(rooms) {
  const { lang } = document.documentElement;
  const links = rooms
    .filter(({ questions }) => questions > 0)
    .map(({ code, started, questions: count }) => {
      const day = new Date(1000 * started).toLocaleDateString(lang, { dateStyle: "medium" });
      const label = sayPlural(
        "Answers to {count} question, {day} (CSV)",
        "Answers to {count} questions, {day} (CSV)",
        { count, day },
      );
      const href = routeUrl(`/rooms/${code}/answers.csv`);
      return h("a", { href, download: "", class: "btn btn-quiet" }, icon("download"), label);
    });
  return links.length > 0 && h("div", { class: "room-downloads" }, ...links);
}
