/** The question before a paste leaves the browser: it may be a slip, and it has no name. */

import { h, textButton } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";

const EXCERPT_LINES = 6;
const EXCERPT_CHARACTERS = 200;

/**
 * @param {string | File[]} pasted cells, or files that were copied
 * @param {{ accept: (files: File[]) => void, cancel: () => void }} actions
 */
export function pasteQuestion(pasted, { accept, cancel }) {
  const isText = typeof pasted === "string";
  const lines = isText ? pasted.trimEnd().split("\n", EXCERPT_LINES) : pasted.map((f) => f.name);
  const excerpt = lines.map((line) => line.slice(0, EXCERPT_CHARACTERS)).join("\n");
  const name = h("input", { type: "text", class: "form-control", value: "pasted", maxlength: 100 });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    accept(isText ? [new File([pasted], fileName(name.value))] : pasted);
  };
  const yes = h("button", { class: "btn btn-primary" }, say("Store and map it"));
  return h(
    "form",
    { class: "pasted", onsubmit },
    h("pre", {}, excerpt),
    isText && h("label", {}, h("small", {}, say("Name")), name),
    h("p", {}, say("Nothing has been sent yet. It will stay on this server until you delete it.")),
    h("div", { class: "dialog-foot" }, textButton(say("Discard"), cancel), yes),
  );
}

/**
 * A name that a browser saves unchanged, so that copied code finds the downloaded file.
 * @param {string} typed
 */
function fileName(typed) {
  const name = typed.replace(/[\\/:*?"<>|~]/g, "-").replace(/^[\s.]+|[\s.]+$/g, "") || "pasted";
  return /\.(tsv|csv|txt|json)$/i.test(name) ? name : `${name}.tsv`;
}
