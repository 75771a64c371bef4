/** Offers a run, or a comparison, as one HTML file. `file.js` is what starts inside that file. */

/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Player } from "../../run/player.js" */

import { fill, h } from "../../lib/dom.js";
import { fetchJson, RequestError, request, retry } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";
import { readPageState } from "../../views/address.js";
import { waitForEnd } from "../export/downloads.js";
import { registerDownload } from "../export/offers.js";

registerDownload((players) => ({
  file: "run.html",
  label: "HTML",
  about: say("The player in one file, which needs no server"),
  note: contents(),
  make: (task) => htmlFile(players, task),
}));

/** What the file would hold, as the server lists it. */
function contents() {
  const element = h("small", { class: "file-contents", "data-role": "file-contents" });
  fetchJson("/standalone/contents", { link: readPageState() ?? "" }).then(
    (/** @type {string[]} */ lines) =>
      fill(element, h("b", {}, say("The HTML file holds:")), ` ${lines.join(" ")}`),
    (error) => {
      if (!(error instanceof RequestError)) throw error;
      fill(element, error.message);
    },
  );
  return element;
}

/**
 * @param {Player[]} players
 * @param {Task} task
 */
async function htmlFile(players, task) {
  const { signal, report } = task;
  const url = routeUrl("/standalone/run.html", { link: readPageState() ?? "" });
  // The server then has the frames, and meanwhile the wait shows its progress.
  for (const { shown } of players) if (shown) await waitForEnd(shown, task);
  report(say("Preparing the file"));
  const answer = await retry(
    () => request(url, { signal }),
    ({ message }) => report(message),
  );
  return answer.blob();
}
