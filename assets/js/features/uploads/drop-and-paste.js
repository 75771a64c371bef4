/** Files that arrive anywhere on the page: dropped, or pasted as a spreadsheet's cells. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";

const TEXT_BOXES = "[type=number], [type=search], [type=text], textarea:not(.paste-box)";

/**
 * @param {(files: File[]) => void} receive
 * @param {(pasted: string | File[]) => void} offer
 * @param {AbortSignal} signal
 */
export function listenForFiles(receive, offer, signal) {
  const words = h("div", {}, icon("upload"), say("Drop to map it"));
  const overlay = h("div", { class: "drop-overlay" }, words);
  signal.addEventListener("abort", () => overlay.remove());

  // A dragged picture counts as a file too.
  const holdPictures = (/** @type {DragEvent} */ event) =>
    event.target instanceof HTMLImageElement && event.preventDefault();
  addEventListener("dragstart", holdPictures, { signal });

  let depth = 0;
  for (const [type, step] of Object.entries({
    dragenter: 1,
    dragover: 0,
    dragleave: -1,
    drop: 0,
  })) {
    const follow = (/** @type {Event} */ event) => {
      const carried = event instanceof DragEvent ? event.dataTransfer : null;
      if (!carried?.types.includes("Files")) return;
      event.preventDefault();
      depth = type === "drop" ? 0 : Math.max(0, depth + step);
      // Only what is inside an open dialog can lie over it.
      const top = document.querySelector("dialog[open]") ?? document.body;
      if (!depth) overlay.remove();
      else if (overlay.parentNode !== top) top.append(overlay);
      if (type === "drop" && carried.files.length) receive([...carried.files]);
    };
    addEventListener(type, follow, { signal });
  }

  const paste = (/** @type {ClipboardEvent} */ event) => {
    const { target, clipboardData } = event;
    const isTyping = target instanceof Element && target.matches(TEXT_BOXES);
    if (!clipboardData || isTyping) return;
    // A spreadsheet offers a picture of its cells too, so the text comes first.
    const text = clipboardData.getData("text/plain");
    const tables = [...clipboardData.files].filter(({ type }) => !type.startsWith("image/"));
    const pasted = text.trim().includes("\n") ? text : tables;
    if (!pasted.length) return;
    event.preventDefault();
    offer(pasted);
  };
  addEventListener("paste", paste, { signal });
}

/**
 * Of two files, the metadata is the one so named, or else the smaller.
 * @param {File[]} files
 * @returns {File[]} the data, then any metadata
 */
export function dataFirst(files) {
  const rank = (/** @type {File} */ file) => Number(isNamedAsMetadata(file));
  return files.toSorted((a, b) => rank(a) - rank(b) || b.size - a.size);
}

/** @param {File} file */
export function isNamedAsMetadata({ name }) {
  return /meta|label|r[oó]tulo|ann?ota|pheno|coldata/i.test(name);
}
