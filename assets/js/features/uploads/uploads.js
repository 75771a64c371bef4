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
import { chooseDataset, closeGallery, galleryTarget, hasGallery } from "../gallery/gallery.js";
import { isNamedAsMetadata, listenForFiles, vectorsFirst } from "./drop-and-paste.js";
import { uploadRow } from "./library.js";
import { PreviewForm } from "./preview.js";
import {
  addVersion,
  deleteUpload,
  listUploads,
  MEGABYTE,
  previewUpload,
  sendFiles,
} from "./server.js";

/**
 * Any button named "upload" opens the dialog: at the preview of the dataset that is its value.
 * @type {Widget}
 */
export function uploads(_element, _props, signal) {
  const dialog = new UploadDialog(signal);
  listenForFiles((files) => dialog.receive(files), signal);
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
        throw new RequestError(say("Send one file at a time, or the Embedding Projector’s pair."));
      }
      const [file, metadata] = vectorsFirst(files);
      task.report(say("Sending {name}", { name: file.name }), 0);
      const upload = await sendFiles(file, metadata, task);
      const { problem, sample, sheets = [] } = await previewUpload(upload, {}, task);
      const mayBeUnrelated = metadata && !isNamedAsMetadata(metadata);
      const needsPreview = problem || sample || sheets.length > 1 || mayBeUnrelated;
      if (needsPreview) await this.#drawPreview(upload, {}, task);
      else this.#map(await addVersion(upload, {}, task));
    });
  }

  /** @param {string} dataset */
  showPreviewOf(dataset) {
    this.#show(say("Your data"));
    this.#run(async (task) => {
      for (const upload of (await listUploads()).uploads) {
        const version = upload.versions.find((known) => known.dataset === dataset);
        if (version) return this.#drawPreview(upload, version.choices, task);
      }
      throw new RequestError(
        say("Only the browser that sent a file can delete it or change how it is read."),
      );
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
      "CSV, TSV, xlsx, ods, JSON, npy, npz or Parquet, with a row for each point, or a table of distances. Send the Embedding Projector’s vectors and metadata together.",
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
          galleryTarget().set({ dataset: null, points: null, scaling: null });
        }
        await this.#drawLibrary();
      }),
  };

  /**
   * @param {Upload} upload
   * @param {Choices} choices
   * @param {Task} task
   */
  async #drawPreview(upload, choices, task) {
    let shown = { choices, preview: await previewUpload(upload, choices, task) };
    const form = new PreviewForm({
      change: (wanted) =>
        this.#run(async (next) => {
          try {
            shown = { choices: wanted, preview: await previewUpload(upload, wanted, next) };
          } finally {
            if (!next.signal.aborted) form.show(shown.preview, shown.choices);
          }
        }),
      accept: () =>
        this.#run(async (next) =>
          this.#map(await addVersion(upload, shown.choices, next), shown.preview.sample),
        ),
      back: () => this.showLibrary(),
    });
    form.show(shown.preview, choices);
    this.#show(upload.name, form.element);
  }

  /**
   * @param {string} dataset
   * @param {number | null} [points]
   */
  #map(dataset, points = null) {
    this.#window.dialog.close();
    if (hasGallery()) {
      chooseDataset(dataset);
      if (points) galleryTarget().set({ points });
    } else {
      location.assign(withSiteValues(siteUrl("/"), { dataset, points }));
    }
  }
}
