/** The row of ways to get new points: held-out rows, a file, or pasted cells. */

/** @import { NewPoints } from "./new-points.js" */
/** @import { Offer } from "./server.js" */

import { h, textButton } from "../../lib/dom.js";
import { withValues } from "../../lib/link.js";
import { RequestError } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { HELD_OUT } from "./new-points.js";
import { sendNewRows } from "./server.js";

/**
 * @param {NewPoints} points
 * @param {Offer} offer
 * @param {AbortSignal} signal
 */
export function sources(points, offer, signal) {
  const progress = h("progress", { max: 1, hidden: "", "aria-label": say("Progress") });

  /** @param {File} file */
  async function send(file) {
    /** @type {import("../../lib/task-runner.js").Task["report"]} */
    const report = (_stage, value = 0) => Object.assign(progress, { value });
    Object.assign(progress, { hidden: false, value: 0 });
    points.state.error = "";
    try {
      if (file.size > offer.maxBytes) {
        const most = offer.maxBytes / 1e6;
        throw new RequestError(say("A file of new points may hold at most {most} MB.", { most }));
      }
      const name = await sendNewRows(file, points.player.state.link, { signal, report });
      if (!signal.aborted) points.show(name);
    } catch (error) {
      if (!signal.aborted) points.state.error = /** @type {Error} */ (error).message;
    } finally {
      progress.hidden = true;
    }
  }

  const picker = h("input", { type: "file", hidden: "" });
  picker.onchange = () => {
    if (picker.files?.length) send(picker.files[0]);
    picker.value = "";
  };
  const hint = say("Paste rows");
  const box = h("input", { type: "text", class: "form-control", placeholder: hint });
  const sendText = (/** @type {string} */ text) => {
    box.value = "";
    if (text.trim()) send(new File([text], "new-points.tsv"));
  };
  box.ariaLabel = hint;
  box.onpaste = (event) => {
    event.preventDefault(); // the box would join the lines
    sendText(event.clipboardData?.getData("text/plain") ?? "");
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter") sendText(box.value);
  };
  const choose = textButton(say("File"), () => picker.click());
  return h(
    "div",
    { class: "sources" },
    heldOutButton(points, offer),
    choose,
    box,
    picker,
    progress,
  );
}

/**
 * A map of every row is first made again without some.
 * @param {NewPoints} points
 * @param {Offer} offer
 */
function heldOutButton(points, { points: mapped, pointsForHoldingOut: fewer }) {
  if (fewer === null) return null;
  if (fewer === mapped) return textButton(say("Held-out rows"), () => points.show(HELD_OUT));
  const { player } = points;
  return textButton(say("Hold out {count} rows", { count: mapped - fewer }), () => {
    player.load(withValues(player.state.link, { changes: null, points: fewer }));
    player.clock.seek(Number.POSITIVE_INFINITY);
    points.show(HELD_OUT);
  });
}
