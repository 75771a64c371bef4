/** The "Your data" dialog, and a file's way through it: sent, read, previewed if need be, mapped. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Choices, Upload } from "./server.js" */

import { titledDialog } from "../../lib/dialog.js";
import { fill, h, icon, onButton, textButton } from "../../lib/dom.js";
import { linkValue, withSiteValues } from "../../lib/link.js";
import { RequestError } from "../../lib/requests.js";
import { TaskRunner } from "../../lib/task-runner.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { forgetData } from "../../run/session.js";
import { chooseDataset, closeGallery, galleryTarget, hasGallery } from "../gallery/gallery.js";
import { clearOnceDeleted } from "./deletion.js";
import { dataFirst, isNamedAsMetadata, listenForFiles } from "./drop-and-paste.js";
import { uploadRow } from "./library.js";
import { pasteQuestion } from "./pasted.js";
import { PreviewForm } from "./preview.js";
import {
  addVersion,
  columnsOf,
  deleteUpload,
  fetchHistograms,
  findOwn,
  listUploads,
  MEGABYTE,
  previewUpload,
  sendFiles,
} from "./server.js";
import { sharedColumns } from "./summary.js";

/**
 * Any button named "upload" opens the dialog: at the preview of the dataset that is its value.
 * @type {Widget}
 */
export function uploads(_element, _props, signal) {
  const dialog = new UploadDialog(signal);
  listenForFiles(
    (files) => dialog.receive(files),
    (pasted) => dialog.offer(pasted),
    signal,
  );
  clearOnceDeleted(signal);
  const open = (/** @type {string} */ dataset) =>
    dataset ? dialog.showPreviewOf(dataset) : dialog.showLibrary();
  onButton("upload", open, signal);
}

/**
 * For an uploaded dataset, a button that shows how its file is read.
 * @param {import("../../run/form.js").Form["dataset"]} dataset
 */
export function previewButton({ name }) {
  const attributes = { type: "button", name: "upload", value: name };
  return name.startsWith("upload-") && h("button", attributes, say("See how it is read"));
}

class UploadDialog {
  #view = h("div");
  #picker = h("input", { type: "file", multiple: "", hidden: "" });
  #window;
  #tasks;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#window = titledDialog(say("Your data"), "uploads", signal);
    this.#tasks = new TaskRunner(this.#window.dialog);
    fill(this.#window.body, this.#tasks.error, this.#view, this.#picker);
    this.#window.heading.after(this.#tasks.progress);
    this.#picker.onchange = () => {
      if (this.#picker.files?.length) this.receive([...this.#picker.files]);
      this.#picker.value = "";
    };
  }

  showLibrary() {
    this.#run(() => this.#drawLibrary());
  }

  /**
   * A file that raises no question is mapped at once.
   * @param {File[]} files
   */
  receive(files) {
    this.#show(say("Your data"));
    this.#run(async (task) => {
      if (files.length > 2) {
        throw new RequestError(say("Send one table at a time, with one file of metadata at most."));
      }
      const [file, metadata] = dataFirst(files);
      task.report(say("Sending {name}", { name: file.name }), 0);
      const upload = await sendFiles(file, metadata, task);
      const { problem, sample, sheets = [] } = await previewUpload(upload, {}, task);
      const mayBeUnrelated = metadata && !isNamedAsMetadata(metadata);
      const needsPreview = problem || sample || sheets.length > 1 || mayBeUnrelated;
      if (needsPreview) await this.#drawPreview(upload, {}, task);
      else this.#map(await addVersion(upload, {}, task));
    });
  }

  /** @param {string | File[]} pasted */
  offer(pasted) {
    const question = pasteQuestion(pasted, {
      accept: (files) => this.receive(files),
      cancel: () => this.#window.dialog.close(),
    });
    this.#run(async () => {
      this.#show(say("Map what you pasted?"), question);
      (question.querySelector("input") ?? question.querySelector("button"))?.focus();
      question.querySelector("input")?.select();
    });
  }

  /**
   * Its owner gets the preview, and others the columns that they may see.
   * @param {string} dataset
   */
  showPreviewOf(dataset) {
    this.#show(say("Your data"));
    this.#run(async (task) => {
      const own = await findOwn(dataset);
      const scaling = linkValue(location.search, "scaling");
      if (own) return this.#drawPreview(own.upload, own.version.choices, task, scaling);
      const columns = await columnsOf(dataset, task.signal);
      const why = say("Only the browser that sent a file can delete it or change how it is read.");
      this.#show(columns.name, sharedColumns(columns), h("small", {}, why));
    });
  }

  /**
   * An error is shown over the library, if there is no preview to stay on.
   * @param {(task: Task) => Promise<void>} task
   */
  async #run(task) {
    const hasFailed = await this.#tasks.run(task);
    if (hasFailed && !this.#view.hasChildNodes()) await this.#drawLibrary().catch(() => {});
  }

  /**
   * @param {string} title
   * @param {...Node} content
   */
  #show(title, ...content) {
    this.#window.heading.textContent = title;
    fill(this.#view, ...content);
    closeGallery();
    if (!this.#window.dialog.open) this.#window.dialog.showModal();
  }

  async #drawLibrary() {
    const [limit, list] = [h("small"), h("ul", { class: "library" })];
    const choose = textButton(say("Choose a file"), () => this.#picker.click(), "btn-primary");
    const hint = say("or paste cells from a spreadsheet here");
    const paste = h("textarea", {
      class: "form-control paste-box",
      rows: 1,
      placeholder: hint,
      "aria-label": hint,
    });
    const formats = say(
      "CSV, TSV, xlsx, ods, JSON, Parquet, npy, npz, ARFF, libsvm, Matrix Market or h5ad, with a row for each point, or a table of distances. To add a table of metadata, send both files together.",
    );
    const invitation = h("strong", {}, say("Drop a file anywhere on the page"));
    const zone = h("div", { class: "drop-zone" }, icon("upload"), invitation, choose, paste);
    this.#show(say("Your data"), zone, h("p", {}, h("small", {}, formats), " ", limit), list);
    choose.focus();

    const { uploads, maxBytes } = await listUploads();
    limit.textContent = say(
      "Up to {most} MB. Files stay on this server until you delete them, and are listed in this browser only.",
      { most: maxBytes / MEGABYTE },
    );
    fill(list, ...uploads.map((upload) => uploadRow(upload, this.#actions)));
  }

  /** @type {import("./library.js").Actions} */
  #actions = {
    open: (upload) => {
      const latest = upload.versions.at(-1);
      if (latest) this.#map(latest.dataset);
      else this.#actions.edit(upload);
    },
    edit: (upload) =>
      this.#run((task) => this.#drawPreview(upload, upload.versions.at(-1)?.choices ?? {}, task)),
    remove: (upload) =>
      this.#run(async () => {
        await deleteUpload(upload);
        if (linkValue(location.search, "dataset")?.includes(upload.id)) {
          galleryTarget().set({ dataset: null, points: null, scaling: null, subset: null });
          forgetData(galleryTarget());
        }
        await this.#drawLibrary();
      }),
  };

  /**
   * @param {Upload} upload
   * @param {Choices} choices
   * @param {Task} task
   * @param {string | null} [scaling] that of the map on show, if the link sets one
   */
  async #drawPreview(upload, choices, task, scaling) {
    let shown = { choices, preview: await previewUpload(upload, choices, task, scaling) };
    const form = new PreviewForm({
      change: (wanted) =>
        this.#run(async (next) => {
          try {
            shown = {
              choices: wanted,
              preview: await previewUpload(upload, wanted, next, scaling),
            };
          } finally {
            if (!next.signal.aborted) form.show(shown.preview, shown.choices);
          }
        }),
      accept: () =>
        this.#run(async (next) =>
          this.#map(await addVersion(upload, shown.choices, next), shown.preview.sample, scaling),
        ),
      histograms: (places) => fetchHistograms(upload, shown.choices, places),
      back: () => this.showLibrary(),
    });
    form.show(shown.preview, choices);
    this.#show(upload.name, form.element);
    form.focus();
  }

  /**
   * @param {string} dataset
   * @param {number | null} [points]
   * @param {string | null} [scaling]
   */
  #map(dataset, points = null, scaling = null) {
    this.#window.dialog.close();
    const values = { ...(points && { points }), ...(scaling && { scaling }) };
    if (hasGallery()) chooseDataset(dataset, values);
    else location.assign(withSiteValues(siteUrl("/"), { dataset, ...values }));
  }
}
