/** The dialog for choosing a dataset. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Form } from "../../run/form.js" */
/** @import { Player } from "../../run/player.js" */

import { closeOnBackdrop, titledDialog } from "../../lib/dialog.js";
import { fill, h, icon, onButton } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { playerAround } from "../../run/player.js";
import { forgetData } from "../../run/session.js";

/**
 * @typedef {Pick<Player, "set" | "look" | "focus">
 *   & { state: Pick<Player["state"], "link" | "form"> }} Target whatever has a link to change
 *
 * @typedef {object} GalleryOptions `app/features/gallery/dialog.py` writes these
 * @property {{ title: string, datasets: Omit<Form["dataset"], "options">[] }[]} shelves
 */

/** @type {(() => HTMLElement)[]} */
const registeredShelves = [];
/** @type {HTMLDialogElement | null} */
let mountedDialog = null;
/** @type {Target | null} */
let chosenTarget = null;

/** @param {() => HTMLElement} make a `shelf` to go above the gallery's own, at each opening */
export function registerShelf(make) {
  registeredShelves.push(make);
}

/** @type {Widget<GalleryOptions>} */
export function gallery(_element, { shelves }, signal) {
  const { dialog, body } = titledDialog(say("Choose the data"), "gallery", signal);
  closeOnBackdrop(dialog);
  mountedDialog = dialog;
  const problem = h("p", { class: "problem", role: "alert" });
  const explain = () =>
    fill(problem, say("The server is not answering. What you choose will open once it does."));
  body.addEventListener("error", explain, { capture: true }); // from a thumbnail

  function open() {
    const builtIn = shelves.map(({ title, datasets }) => {
      const cards = datasets.map(({ name, title, hint }) => datasetCard(name, title, hint));
      return shelf(title, h("div", {}, ...cards));
    });
    fill(problem);
    if (!navigator.onLine) explain();
    fill(body, problem, ...registeredShelves.map((make) => make()), ...builtIn);
    dialog.showModal();
  }
  onButton("gallery", open, signal);
  onButton("dataset", chooseDataset, signal);
}

/** Whether this page has data to choose. */
export function hasGallery() {
  return Boolean(mountedDialog?.isConnected);
}

export function closeGallery() {
  mountedDialog?.close();
}

/**
 * On a page with several players, say whose link the gallery changes.
 * @param {Target} target
 * @param {AbortSignal} signal
 */
export function setGalleryTarget(target, signal) {
  chosenTarget = target;
  signal.addEventListener("abort", () => {
    chosenTarget = null;
  });
}

/** @returns {Target} the one that was set, or else the page's player */
export function galleryTarget() {
  return (
    chosenTarget ?? playerAround(document.querySelector("[data-role=player]") ?? document.body)
  );
}

/**
 * A new dataset keeps the settings that the user touched, but not the options of the old data.
 * @param {string} dataset
 * @param {import("../../lib/link.js").LinkValues} [values] to set with it
 */
export function chooseDataset(dataset, values) {
  const target = galleryTarget();
  const old = target.state.form?.dataset;
  const dropped = old?.name === dataset ? [] : (old?.options ?? []).map((name) => [name, null]);
  target.set({ ...Object.fromEntries(dropped), data_seed: null, subset: null, dataset, ...values });
  forgetData(target);
  closeGallery();
}

/**
 * The data on show, as a button that opens the gallery.
 * @param {Form["dataset"]} dataset
 */
export function datasetButton({ name, title }) {
  const help = say("Choose other data from the gallery.");
  const attributes = { type: "button", name: "gallery", "data-help": help };
  return h("button", attributes, thumbnail(name), h("strong", {}, title), icon("gallery"));
}

/**
 * @param {string} title
 * @param {HTMLElement} cards the element that holds them
 */
export function shelf(title, cards) {
  cards.classList.add("shelf");
  return h("section", {}, h("h3", {}, title), cards);
}

/**
 * A button that chooses a dataset.
 * @param {string} name
 * @param {string} title
 * @param {string} hint
 */
export function datasetCard(name, title, hint) {
  const attributes = { type: "button", class: "dataset-card", name: "dataset", value: name };
  const words = h("span", {}, h("strong", {}, title), h("small", {}, hint));
  return h("button", attributes, thumbnail(name), words);
}

/** @param {string} name a dataset's, or empty if the link names none that exists */
function thumbnail(name) {
  const path = name ? `/thumbnails/${encodeURIComponent(name)}.svg` : "/assets/logo.svg";
  return h("img", { src: siteUrl(path), alt: "" });
}
