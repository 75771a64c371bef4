/** One view in a list. */

/** @import { ListedView } from "./server.js" */

import { h, icon, iconButton } from "../../lib/dom.js";
import { say } from "../../lib/translation.js";
import { addressOf, partsOf } from "./links.js";
import { makeMovable } from "./reorder.js";

/**
 * @param {ListedView} view
 * @param {() => void} present
 * @param {{ edit(): void, remove(): void, moved(): void }} [owner] what only a list's owner can do
 */
export function viewRow(view, present, owner) {
  const { title, note, question, pictureUrl } = view;
  const href = addressOf(view.link);
  const picture = pictureUrl
    ? h("img", { src: pictureUrl, alt: "", loading: "lazy" })
    : icon("gallery");
  const grip = owner && iconButton("grip", say("Move “{title}”: drag, or press ↑ or ↓", { title }));
  const row = h(
    "li",
    { class: "class-view", "data-id": view.id },
    grip,
    h("a", { class: "class-picture", href, tabindex: -1, "aria-hidden": true }, picture),
    h(
      "div",
      { class: "class-words" },
      h("h3", {}, h("a", { href }, title)),
      h("small", {}, kindOf(view)),
      note && h("p", { class: "class-note" }, note),
      question && h("p", { class: "class-question" }, icon("help"), question.text),
    ),
    h(
      "div",
      { class: "class-tools" },
      iconButton("present", say("Present from “{title}”", { title }), present),
      owner && iconButton("edit", say("Edit “{title}”", { title }), owner.edit),
      owner && iconButton("delete", say("Delete “{title}”", { title }), owner.remove),
    ),
  );
  if (owner && grip) {
    grip.classList.add("grip");
    makeMovable(row, grip, owner.moved);
  }
  return row;
}

/** @param {ListedView} view */
function kindOf({ link, hasUpload }) {
  const { path, hash } = partsOf(link);
  if (path.startsWith("/lessons")) return hash ? say("A lesson’s slide") : say("A whole lesson");
  const page = path === "/compare" ? say("A comparison") : say("Playground");
  return hasUpload ? `${page} · ${say("Uploaded data")}` : page;
}
