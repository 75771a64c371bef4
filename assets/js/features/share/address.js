/** Choosing the address by which a class reaches this computer, or typing it. */

import { h } from "../../lib/dom.js";
import { stored } from "../../lib/storage.js";
import { say } from "../../lib/translation.js";

/**
 * `app/features/share/dialog.py` writes this.
 * @typedef {object} AddressChoice
 * @property {string} address the one in use, or "" until one is typed
 * @property {[address: string, adapter: string][]} offered none if the server cannot see them
 * @property {string | null} problem with the one that was typed
 */

export const lastAddress = stored("localStorage", "tsne-playground.address.1");

/**
 * Nothing, if the computer has only one address.
 * @param {AddressChoice} choice
 * @param {(address: string) => void} choose
 */
export function addressForm({ address, offered, problem }, choose) {
  if (offered.length === 1) return null;
  const options = offered.map(([value, adapter]) =>
    h("option", { value }, `${value} (${adapter})`),
  );
  const field = offered.length
    ? h("select", { class: "form-select", onchange: () => form.requestSubmit() }, ...options)
    : h("input", {
        type: "text",
        class: "form-control",
        placeholder: "192.168.1.20",
        inputmode: "url",
      });
  field.value = address;
  const reason = say(
    "The server cannot see this computer's address, as happens in Docker. Type it once, from the Wi-Fi settings, for a QR code that a class can scan.",
  );
  const form = h(
    "form",
    { class: "share-address" },
    !address && h("p", {}, reason),
    h("label", {}, h("span", {}, say("This computer's address")), field),
    !offered.length && h("button", { class: "btn btn-quiet" }, say("Use it")),
    problem && h("p", { class: "problem", role: "alert" }, problem),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    choose(field.value);
  };
  return form;
}
