/** This browser's uploads: as a list in their dialog, and as a shelf in the gallery. */

/** @import { Upload } from "./server.js" */

import { fill, h, icon, iconButton, textButton } from "../../lib/dom.js";
import { format, say } from "../../lib/translation.js";
import { listUploads, MEGABYTE } from "./server.js";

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
        described(upload),
      ),
      iconButton("edit", say("See how {name} is read", { name }), () => edit(upload)),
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

/**
 * Its cards are the gallery's own kind, so a click on one chooses it as any other.
 * @type {import("../../main.js").Widget}
 */
export async function ownShelf(element) {
  const words = h(
    "span",
    {},
    h("strong", {}, say("Map a file of your own")),
    h("small", {}, say("Choose a file, drop it anywhere on the page, or paste cells.")),
  );
  const adding = { type: "button", class: "dataset-card add", name: "upload" };
  element.append(h("button", adding, icon("upload"), words));
  const { uploads } = await listUploads().catch(() => ({ uploads: [] }));
  for (const upload of uploads) {
    const value = upload.versions.at(-1)?.dataset;
    if (!value) continue;
    const picture = h("img", { src: `/thumbnails/${value}.svg`, alt: "" });
    const card = { type: "button", class: "dataset-card", name: "dataset", value };
    element.append(h("button", card, picture, described(upload)));
  }
}

/** @param {Upload} upload */
function described({ name, bytes, sent, versions }) {
  const points = versions.at(-1)?.points;
  const [unit, scale] = bytes < MEGABYTE ? ["kilobyte", 1000] : ["megabyte", MEGABYTE];
  const facts = [
    points ? say("{points} points", { points }) : say("not mapped yet"),
    format(Math.ceil(bytes / scale), { style: "unit", unit }),
    new Date(sent).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    }),
  ];
  return h("span", {}, h("strong", {}, name), h("small", {}, facts.join(" · ")));
}
