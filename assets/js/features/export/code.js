/** "Copy as code": the run as a command, as Python, and as scikit-learn's nearest call. */

import { copyBox } from "../../lib/copy-box.js";
import { fill, h, textButton } from "../../lib/dom.js";
import { fetchJson } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { filesOf, listUploads, uploadIn } from "../uploads/server.js";

/**
 * @param {string} link
 * @param {Record<string, string>} newPoints
 */
export async function codeTabs(link, newPoints) {
  /** @type {{ command: string, python: string, scikitLearn: ?string, differences: ?string, needsFile: boolean }} */
  const code = await fetchJson("/export/code", { link, ...newPoints });
  const files = await ownFiles(link, newPoints.new);
  const needs = say("Run it in the folder that holds your data, under the name shown.");
  const where = code.needsFile ? ` ${needs}` : "";
  const same = say("Gives the very numbers of this run’s last frame.") + where;
  const lacking = say("scikit-learn does not have this method.");
  const tabs = [
    { label: say("Command"), text: code.command, note: same },
    { label: "Python", text: code.python, note: same },
    { label: "scikit-learn", text: code.scikitLearn, note: code.differences ?? lacking },
  ];
  const panel = h("div");
  const buttons = tabs.map(({ label }, place) => textButton(label, () => show(place)));

  /** @param {number} chosen */
  function show(chosen) {
    const { label, text, note } = tabs[chosen];
    fill(panel, text && copyBox(text, label), h("small", {}, note, ...(text ? files : [])));
    for (const [place, button] of buttons.entries()) button.ariaPressed = String(place === chosen);
  }
  show(0);
  return [h("div", { class: "languages" }, ...buttons), panel];
}

/**
 * Links to the files that the code reads, for their owner. Pasted data exists nowhere else.
 * @param {string} link
 * @param {string} [newPoints]
 */
async function ownFiles(link, newPoints) {
  const names = [uploadIn(link), newPoints].filter((name) => name?.startsWith("upload-"));
  const uploads = names.length ? (await listUploads()).uploads : [];
  const own = uploads.filter(({ id }) => names.some((name) => name?.includes(id)));
  return own
    .flatMap(filesOf)
    .flatMap(({ name, href }) => [
      " ",
      h("a", { href, download: name }, say("Download {name}", { name })),
    ]);
}
