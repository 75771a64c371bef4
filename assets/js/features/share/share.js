/** The dialog that hands the page's link to other people. */

/** @import { Widget } from "../../lib/widgets.js" */

import { copyBox } from "../../lib/copy-box.js";
import { closeOnBackdrop, titledDialog } from "../../lib/dialog.js";
import { fill, h, onButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { withValues } from "../../lib/link.js";
import { fetchJson } from "../../lib/requests.js";
import { TaskRunner } from "../../lib/task-runner.js";
import { say } from "../../lib/translation.js";
import { columnsOf, uploadIn } from "../uploads/server.js";
import { sharedColumns } from "../uploads/summary.js";
import { shareActions } from "./actions.js";
import { addressForm, lastAddress } from "./address.js";

/**
 * `app/features/share/dialog.py` writes this.
 * @typedef {object} Sharing
 * @property {string | null} publicUrl the link as another device would write it, if one can
 * @property {string | null} qrCode an image's URL, unless the link is private or too long
 * @property {boolean} hasUpload
 * @property {import("./address.js").AddressChoice | null} choice if the link needs another address
 */

/** @type {Widget} */
export function share(_element, _props, signal) {
  const { dialog, body } = titledDialog(say("Share this view"), "share", signal);
  const tasks = new TaskRunner(dialog);
  const actions = h("div", { class: "share-actions" });
  dialog.append(actions);
  closeOnBackdrop(dialog);

  function open() {
    // The link needs no server, so it is there to copy even if the QR code never comes.
    fill(body, tasks.error, tasks.progress, copyBox(sharedUrl().href, say("Link")));
    fill(actions, ...[...shareActions].map((make) => make(() => dialog.close())));
    dialog.showModal();
    show(lastAddress.read() ?? "");
  }

  /** @param {string} address */
  async function choose(address) {
    lastAddress.write(address);
    await show(address);
    /** @type {HTMLElement | null} */ (body.querySelector("input, select"))?.focus();
  }

  /** @param {string} address by which other devices may reach this computer */
  function show(address) {
    const url = sharedUrl();
    return tasks.run(async (task) => {
      task.report(say("Making the QR code"));
      const options = {
        method: "POST",
        body: JSON.stringify({ url, address }),
        signal: task.signal,
      };
      /** @type {Sharing} */
      const sharing = await fetchJson("/share", {}, options);
      const link = copyBox(sharing.publicUrl ?? url.href, say("Link"));
      const dataset = uploadIn(url.search);
      const columns = dataset && (await columnsOf(dataset, task.signal).catch(() => null));
      const warning = sharing.hasUpload && uploadWarning(columns && sharedColumns(columns));
      const form = sharing.choice && addressForm(sharing.choice, choose);
      fill(body, tasks.error, warning, ...qrCodeOrReason(sharing), form, link);
    });
  }
  onButton("share", open, signal);
  addShortcuts(signal, { keys: ["Q"], label: say("Show the link and its QR code"), act: open });
}

/** A class that scans the projector's link needs the whole page, with all its controls. */
function sharedUrl() {
  const url = new URL(location.href);
  url.search = withValues(url.search, { present: null });
  return url;
}

/** @param {import("../../lib/dom.js").Child} columns */
function uploadWarning(columns) {
  const warning = say(
    "This link shares your uploaded data. Whoever opens it can see and download every row, until you delete the upload. Ignored columns and other sheets stay with whoever sent the file.",
  );
  return h("div", { class: "caution" }, h("p", {}, warning), columns);
}

/** @param {Sharing} sharing */
function qrCodeOrReason({ publicUrl, qrCode, choice }) {
  if (qrCode) return [h("img", { src: qrCode, alt: say("QR code of the link"), class: "qr-code" })];
  if (publicUrl) return [h("p", {}, say("This link is too long for a QR code. Copy it instead."))];
  if (choice) return [];
  const advice = say(
    "This link works on this computer only. For a QR code that a class can scan, start the server as below and open it by this computer's network address.",
  );
  return [h("p", {}, advice), h("pre", {}, "tsne-playground --host 0.0.0.0")];
}
