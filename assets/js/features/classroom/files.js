/** Downloading the list as a file, and loading one. */

/** @import { Limits, Listing, Loaded } from "./server.js" */

import { h } from "../../lib/dom.js";
import { RequestError } from "../../lib/requests.js";
import { save } from "../../lib/save.js";
import { say, sayPlural } from "../../lib/translation.js";
import { choose } from "./dialogs.js";
import { fetchFile, fetchList, loadFile } from "./server.js";

export async function download() {
  const uploaded = (await fetchList()).views.filter(({ hasUpload }) => hasUpload);
  const uploads = uploaded.length ? await askAboutUploads(uploaded) : "ask";
  if (uploads) save(await fetchFile(uploads), "tsne-class.json");
}

/** @param {Listing["views"]} views */
function askAboutUploads(views) {
  const warning = say(
    "These views link to uploaded data. Whoever gets the file can see and download every row of it, until the upload is deleted.",
  );
  const titles = views.map(({ title }) => h("li", {}, title));
  return choose(
    say("Include the links to uploads?"),
    [h("p", { class: "caution" }, warning), h("ul", {}, ...titles)],
    [
      ["keep", say("Include them")],
      ["omit", say("Leave them out")],
    ],
  );
}

/**
 * @param {File} file
 * @param {Limits} limits
 * @returns {Promise<Loaded | null>} null if the user cancels
 */
export async function load(file, { fileBytes }) {
  const { name } = file;
  if (file.size > fileBytes) {
    const values = { name, most: fileBytes / 1e6 };
    throw new RequestError(
      say("“{name}” was not loaded. A list’s file holds at most {most} MB.", values),
    );
  }
  const { views, count } = await loadFile(file, "check");
  if (!views.length) return loadFile(file, "add");
  const question = sayPlural(
    "“{name}” holds one view. Replacing deletes every view that is now in your list.",
    "“{name}” holds {count} views. Replacing deletes every view that is now in your list.",
    { name, count },
  );
  const mode = await choose(
    say("Add to your list, or replace it?"),
    [h("p", {}, question)],
    [
      ["replace", say("Replace my list")],
      ["add", say("Add to the end")],
    ],
  );
  return mode && loadFile(file, mode);
}
