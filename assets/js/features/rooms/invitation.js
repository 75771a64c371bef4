/** How to join a room: its address, its code and its QR code, large enough for the back row. */

/** @import { Ticket } from "./room.js" */

import { closeOnBackdrop, titledDialog } from "../../lib/dialog.js";
import { fill, h } from "../../lib/dom.js";
import { fetchJson, retry } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { addressForm, lastAddress } from "../share/address.js";
import { room } from "./room.js";

/**
 * A code in two halves, which still copies as one word.
 * @param {string} code
 * @param {string} [role]
 */
export function codeElement(code, role) {
  const halves = [code.slice(0, 3), code.slice(3)].map((half) => h("span", {}, half));
  return h("span", { class: "room-code", "data-role": role, translate: "no" }, ...halves);
}

/**
 * @param {Ticket} ticket
 * @param {string} [role] of the code, for tests
 */
export function invitation({ code, key }, role) {
  const [where, picture, advice] = [h("p"), h("div", { class: "invitation-qr" }), h("div")];
  const words = h("div", { class: "invitation-words" }, where, codeElement(code, role), advice);
  const url = new URL(siteUrl(`/join/${code}?key=${key}`), location.href);

  /** @param {string} address by which other devices may reach this computer */
  async function show(address) {
    const options = { method: "POST", body: JSON.stringify({ url, address }) };
    /** @type {import("../share/share.js").Sharing} */
    const { publicUrl, qrCode, choice } = await retry(() => fetchJson("/share", {}, options));
    const typed = `${new URL(publicUrl ?? url).host}${siteUrl("/join")}`;
    if (room.code === code) room.address = publicUrl ? typed : "";
    fill(where, say("Go to"), " ", h("strong", {}, typed), " ", say("and type"));
    fill(picture, qrCode && h("img", { src: qrCode, alt: say("QR code of the room") }));
    fill(advice, choice ? addressForm(choice, choose) : !publicUrl && loopbackWarning());
  }
  const choose = (/** @type {string} */ address) => {
    lastAddress.write(address);
    show(address);
  };
  show(lastAddress.read() ?? "");
  return h("div", { class: "invitation" }, words, picture);
}

/** @param {Ticket} ticket */
export function showInvitation(ticket) {
  const { dialog, body } = titledDialog(say("Join this room"), "inviting");
  body.append(invitation(ticket));
  closeOnBackdrop(dialog);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

function loopbackWarning() {
  const warning = say(
    "No phone can join yet: the server listens to this computer only. Start it again as below, and reload. The room will still be here.",
  );
  const command = h("code", {}, "tsne-playground --host 0.0.0.0");
  return h("div", { class: "caution" }, h("p", {}, warning), command);
}
