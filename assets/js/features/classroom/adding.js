/** "Add to my class": saving the view on show, from the Share dialog or by a key. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Limits } from "./server.js" */

import { h, icon } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { linkValue, withValues } from "../../lib/link.js";
import { say } from "../../lib/translation.js";
import { readPageState } from "../../views/address.js";
import { stepsIn } from "../lessons/steps.js";
import { addShareAction } from "../share/actions.js";
import { openForm, wordFields } from "./dialogs.js";
import { addressOf } from "./links.js";
import { addView } from "./server.js";
import { snapshot } from "./snapshot.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Candidate the view on show
 * @property {string} link
 * @property {string} title to start from
 * @property {Element[]} subject what its picture shows
 * @property {{ label: string, link: string } | null} other another way to save it
 */

/** @type {Widget<{ path: string, limits: Limits }>} */
export function adding(_element, { path, limits }, signal) {
  const label = say("Add to my class");
  const act = () => open(slideOnShow(path) ?? runOnShow(path), limits);
  addShortcuts(signal, { keys: ["A"], label, act });
  addShareAction(signal, (close) => {
    const onclick = () => {
      close();
      act();
    };
    return h(
      "div",
      { class: "add-to-class" },
      h("button", { type: "button", class: "btn btn-primary", onclick }, icon("add"), label),
      h("small", {}, say("Keep this view, to present it or to hand it in as homework.")),
    );
  });
}

/**
 * @param {Candidate} candidate
 * @param {Limits} limits
 */
function open({ link, title, subject, other }, limits) {
  const picture = snapshot(subject);
  const preview = h("img", { class: "class-preview", alt: "" });
  picture.then((url) => (url ? preview.setAttribute("src", url) : preview.remove()));
  const words = wordFields(
    { title: title.slice(0, limits.title), note: "", question: null },
    limits,
  );
  const isOther = h("input", { type: "checkbox", class: "form-check-input" });
  const option = other && h("label", { class: "check" }, isOther, other.label);
  const [titleField, noteField, ...asking] = words.fields;
  const fields = [preview, titleField, noteField, option, ...asking];

  openForm(say("Add to my class"), say("Add"), fields, async () => {
    const view = { ...words.read(), link: other && isOther.checked ? other.link : link };
    const { views } = await addView(view, await picture);
    toast(
      say("Added as number {number}.", { number: views.length }),
      h("a", { href: addressOf("/class") }, say("Open my class")),
    );
  });
}

/**
 * @param {string} whole the page's path
 * @returns {Candidate | null}
 */
function slideOnShow(whole) {
  const screen = document.querySelector(".lesson .screen[data-current]");
  if (!screen) return null;
  const heading = screen.querySelector("h2, .running-title") ?? document.querySelector("h1");
  const isTitle = screen.matches(".screen-masthead");
  const figure = stepsIn(screen)?.link;
  return {
    link: isTitle
      ? whole
      : `${whole}${figure ? `?${figure}` : ""}#${encodeURIComponent(screen.id)}`,
    title: heading?.textContent ?? "",
    subject: [screen.querySelector(".figure-body") ?? screen],
    other: isTitle ? null : { label: say("The whole lesson, not only this slide"), link: whole },
  };
}

/**
 * @param {string} path
 * @returns {Candidate}
 */
function runOnShow(path) {
  const state = withValues(readPageState() ?? "", { pin: linkValue(location.search, "pin") });
  const linkTo = (/** @type {string} */ query) => path + (query && `?${query}`);
  const playing = linkTo(withValues(state, { frame: null }));
  const pictured = path === "/compare" ? ".compare-stage, .shared-tools" : "[data-role=map]";
  const isPaused = linkValue(state, "frame") !== null;
  return {
    link: linkTo(state),
    title: document.querySelector(".dataset strong")?.textContent ?? "",
    subject: [...document.querySelectorAll(pictured)],
    other: isPaused ? { label: say("Play it from the start when it opens"), link: playing } : null,
  };
}
