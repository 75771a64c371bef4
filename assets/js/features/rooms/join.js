/** The page at which a student types a room's code, and waits for the lecturer. */

/** @import { Widget } from "../../lib/widgets.js" */

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/live.js";
import { retry } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { join } from "./follower.js";
import { isLeading, room } from "./room.js";
import { reasonFor } from "./server.js";

/** @type {Widget<{ code: string, key: string }>} */
export function joinPage(element, { code, key }, signal) {
  const problem = h("p", { class: "join-problem", role: "alert" });
  const box = h("input", {
    ...{ type: "text", class: "form-control", value: code, required: "", maxlength: 20 },
    ...{ autocapitalize: "characters", autocomplete: "off", autocorrect: "off", spellcheck: false },
    ...{ enterkeyhint: "go", "aria-label": say("The room’s code") },
  });
  const submit = h("button", { class: "btn btn-primary" }, say("Join"));
  const hint = h("p", {}, say("Type the code that is on the projector."));
  const form = h("form", {}, h("h1", {}, say("Join a room")), hint, box, submit, problem);
  form.onsubmit = (event) => {
    event.preventDefault();
    knock(box.value, "");
  };

  /**
   * @param {string} typed
   * @param {string} scanned
   */
  async function knock(typed, scanned) {
    [submit.disabled, problem.textContent] = [true, ""];
    const explain = (/** @type {Error} */ { message }) => fill(problem, message);
    await retry(() => join(typed, scanned), explain).catch((error) => {
      problem.textContent = reasonFor(error);
      box.select();
    });
    submit.disabled = false;
  }

  const notice = (/** @type {string} */ title, /** @type {string} */ text) =>
    fill(element, h("h1", {}, title), h("p", { role: "status" }, text));
  watch(
    signal,
    () => [isLeading(), room.role === "following"],
    () => {
      if (isLeading())
        notice(say("This tab leads a room"), say("To see what students see, join in another."));
      else if (room.role === "following")
        notice(say("You are in"), say("This page will show whatever the lecturer opens."));
      else fill(element, form);
      if (!code) box.focus();
    },
  );
  if (code && !isLeading()) knock(code, key);
}
