/** This browser's uploads: as a list in their dialog, and as a shelf in the gallery. */

/** @import { Upload } from "./server.js" */

import { fill, h, icon, iconButton, textButton } from "../../lib/dom.js";
import { format, say, sayPlural } from "../../lib/translation.js";
import { datasetCard, shelf } from "../gallery/gallery.js";
import { filesOf, listUploads, MEGABYTE } from "./server.js";

/**
 * @typedef {object} Actions
 * @property {(upload: Upload) => void} open
 * @property {(upload: Upload) => void} edit
 * @property {(upload: Upload) => void} remove
 */

/**
 * @param {Upload} upload
 * @param {Actions} actions
 */
export function uploadRow(upload, { open, edit, remove }) {
  const { name } = upload;
  const row = h("li");
  const showPlainly = () =>
    fill(
      row,
      h(
        "button",
        { type: "button", class: "title", onclick: () => open(upload) },
        h("span", {}, h("strong", {}, name), h("small", {}, summary(upload))),
      ),
      iconButton("edit", say("See how {name} is read", { name }), () => edit(upload)),
      ...filesOf(upload).map(downloadIcon),
      iconButton("delete", say("Delete {name}", { name }), confirm),
    );
  function confirm() {
    const keep = textButton(say("Keep"), () => {
      showPlainly();
      row.querySelector("button")?.focus();
    });
    const question = say("Delete {name}? Links to it will stop working.", { name });
    const yes = textButton(say("Delete"), () => remove(upload), "btn-danger");
    fill(row, h("span", { class: "title" }, question), keep, yes);
    keep.focus();
  }
  showPlainly();
  return row;
}

/** @param {{ name: string, href: string }} file */
function downloadIcon({ name, href }) {
  const label = say("Download {name}", { name });
  const attributes = { class: "tool", href, download: name, title: label, "aria-label": label };
  return h("a", attributes, icon("download"));
}

/** The gallery's shelf of uploads. It fills once the server has listed them. */
export function ownShelf() {
  const words = h(
    "span",
    {},
    h("strong", {}, say("Map a file of your own")),
    h("small", {}, say("Choose a file, drop it anywhere on the page, or paste cells.")),
  );
  const adding = { type: "button", class: "dataset-card add", name: "upload" };
  const cards = h("div", { class: "own-shelf" }, h("button", adding, icon("upload"), words));
  const addCards = (/** @type {{ uploads: Upload[] }} */ { uploads }) => {
    for (const upload of uploads) {
      const dataset = upload.versions.at(-1)?.dataset;
      if (dataset) cards.append(datasetCard(dataset, upload.name, summary(upload)));
    }
  };
  listUploads().then(addCards, () => {}); // the rest of the gallery is of use without them
  return shelf(say("Your data"), cards);
}

/** @param {Upload} upload */
function summary({ bytes, sent, versions }) {
  const points = versions.at(-1)?.points;
  const [unit, scale] = bytes < MEGABYTE ? ["kilobyte", 1000] : ["megabyte", MEGABYTE];
  const facts = [
    points
      ? sayPlural("{count} point", "{count} points", { count: points })
      : say("no map of its own"),
    format(Math.ceil(bytes / scale), { style: "unit", unit }),
    new Date(sent).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    }),
  ];
  return facts.join(" · ");
}
