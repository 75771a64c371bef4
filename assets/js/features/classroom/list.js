/** The list on /class: the browser's own views, or the ready list of the teaching guide. */

/** @import { Widget } from "../../lib/widgets.js" */
/** @import { Limits, ListedView, Listing } from "./server.js" */

import { fill, h, icon, iconButton, textButton } from "../../lib/dom.js";
import { addShortcuts } from "../../lib/keys.js";
import { watchScoped } from "../../lib/live.js";
import { RequestError } from "../../lib/requests.js";
import { say, sayPlural } from "../../lib/translation.js";
import { isSeenByClass } from "../rooms/room.js";
import { openForm, wordFields } from "./dialogs.js";
import { download, load } from "./files.js";
import { addressOf } from "./links.js";
import { present } from "./presenter.js";
import { viewRow } from "./row.js";
import * as server from "./server.js";
import { toast } from "./toast.js";

/** @type {Widget<{ isReady: boolean, limits: Limits }>} */
export function classList(element, { isReady, limits }, signal) {
  const list = new ClassList(element, isReady, limits);
  list.refresh();
  // This page is on the projector too, while a class scans its room's code.
  watchScoped(
    signal,
    () => [isSeenByClass()],
    (life) => {
      element.classList.toggle("without-notes", isSeenByClass());
      const start = { keys: ["PageDown"], label: say("Present the list"), act: () => list.start() };
      if (isSeenByClass()) addShortcuts(life, start);
    },
  );
  if (isReady) return;
  addEventListener("storage", ({ key }) => key === server.SPARE_KEY && list.refresh(), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && list.refresh(), { signal });
}

class ClassList {
  #bar = h("div", { class: "class-bar" });
  #problem = h("p", { class: "caution", role: "alert" });
  #rows = h("ol", { class: "class-views" });
  #empty = h("div", { class: "class-empty" });
  #news = h("div", { class: "class-news", role: "status" });
  /** @type {ListedView[]} */
  #views = [];
  /** Changes go to the server one at a time, in the order in which they were made. */
  #queue = Promise.resolve();
  #waiting = 0;
  /** @type {Listing | null} */
  #latest = null;
  #isReady;
  #limits;

  /**
   * @param {HTMLElement} element
   * @param {boolean} isReady
   * @param {Limits} limits
   */
  constructor(element, isReady, limits) {
    this.#isReady = isReady;
    this.#limits = limits;
    element.append(this.#bar, this.#problem, this.#rows, this.#empty, this.#news);
  }

  start() {
    if (this.#views.length) present(this.#views, 0);
  }

  refresh() {
    this.#run(this.#isReady ? server.fetchReadyList : server.fetchList);
  }

  /** @param {() => Promise<Listing | null>} task gives the list to show, if it has changed */
  #run(task) {
    this.#waiting += 1;
    this.#queue = this.#queue.then(async () => {
      fill(this.#problem);
      const listing = await task().catch((error) => this.#explain(error));
      this.#waiting -= 1;
      this.#latest = listing ?? this.#latest;
      // An answer that a later move has overtaken would put its row back.
      const isOvertaken = this.#waiting > 0 || this.#rows.querySelector(".dragged");
      if (this.#latest && !isOvertaken) this.#show(this.#latest);
    });
  }

  /** @param {unknown} error */
  #explain(error) {
    if (!(error instanceof RequestError)) {
      reportError(error);
      return null;
    }
    fill(this.#problem, error.message);
    const again = textButton(say("Try again"), () => this.refresh());
    if (!this.#latest) this.#problem.append(h("div", {}, again));
    this.#problem.scrollIntoView({ block: "nearest" });
    return null;
  }

  /** @param {Listing} listing */
  #show({ views, isStored }) {
    const hadViews = this.#views.length > 0;
    this.#views = views;
    if (!this.#bar.hasChildNodes() || hadViews !== views.length > 0)
      fill(this.#bar, ...this.#buttons());
    this.#showRows();
    fill(this.#empty, ...(views.length ? [] : [!isStored && this.#lostList(), ...howToAdd()]));
  }

  /** Whichever button of a row had the focus keeps it. */
  #showRows() {
    const row = document.activeElement?.closest(".class-view");
    const buttons = [...(row?.querySelectorAll("button") ?? [])];
    const place = buttons.findIndex((each) => each.matches(":focus"));
    fill(this.#rows, ...this.#views.map((view, index) => this.#row(view, index)));
    const again = this.#rows.querySelector(`[data-id="${row?.getAttribute("data-id")}"]`);
    again?.querySelectorAll("button")[place]?.focus({ preventScroll: true });
  }

  /**
   * @param {ListedView} view
   * @param {number} index
   */
  #row(view, index) {
    const owner = {
      edit: () => this.#edit(view),
      remove: () => this.#remove([view], index),
      moved: () => {
        const before = row.nextElementSibling?.getAttribute("data-id") ?? null;
        this.#run(() => server.moveView(view.id, before));
      },
    };
    const start = () => present(this.#views, index);
    const row = viewRow(view, start, this.#isReady ? undefined : owner);
    return row;
  }

  #buttons() {
    const start = button("play", say("Present the list"), () => this.start(), "primary");
    if (this.#isReady) return [start, button("add", say("Copy to my class"), () => this.#copy())];
    const chooser = h("input", { type: "file", accept: ".json,application/json", hidden: "" });
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      chooser.value = "";
      if (file) this.#load(file);
    };
    const hasViews = this.#views.length > 0;
    const save = () => this.#run(() => download().then(() => null));
    return [
      hasViews && start,
      hasViews && button("download", say("Download the list"), save),
      button("upload", say("Load a list"), () => chooser.click()),
      hasViews && button("delete", say("Delete all"), () => this.#remove(this.#views, 0)),
      chooser,
    ];
  }

  /** @param {ListedView} view */
  #edit(view) {
    const words = wordFields(view, this.#limits);
    const atFirst = words.read();
    let before = view;
    openForm(say("Edit this view"), say("Save"), words.fields, async () => {
      const after = words.read();
      const listing = await server.editView(before, after).catch(async (error) => {
        // The user has now been told, so saving again overwrites what both tabs changed.
        if (error instanceof RequestError && error.status === server.CONFLICT) {
          const now = (await server.fetchList()).views.find(({ id }) => id === view.id) ?? view;
          const changed = WORDS.filter((name) => !isEqual(after[name], atFirst[name]));
          before = { ...view, ...Object.fromEntries(changed.map((name) => [name, now[name]])) };
        }
        throw error;
      });
      // Once the dialog has closed, the focus is back in the row, which then keeps it.
      setTimeout(() => this.#run(async () => listing));
    });
  }

  /**
   * @param {ListedView[]} views
   * @param {number} place of the first
   */
  #remove(views, place) {
    this.#run(async () => {
      const listing = await server.removeViews(views.map(({ id }) => id));
      const values = { count: views.length, title: views[0].title };
      const news =
        values.count > 1
          ? say("{count} views are deleted.", values)
          : say("“{title}” is deleted.", values);
      if (listing.removed.views.length)
        this.#offerUndo(news, () => server.addBundle(listing.removed, place));
      return listing;
    });
  }

  /**
   * The offer stays until it is closed, replaced or carried out.
   * @param {string} news
   * @param {() => Promise<Listing>} restore
   */
  #offerUndo(news, restore) {
    const undo = textButton(say("Undo"), () =>
      this.#run(async () => {
        if (!undo.isConnected) return null;
        const restored = await restore();
        fill(this.#news);
        return restored;
      }),
    );
    const close = iconButton("close", say("Close"), () => fill(this.#news));
    fill(this.#news, h("span", {}, news), undo, close);
    undo.focus({ preventScroll: true });
  }

  /** @param {File} file */
  #load(file) {
    this.#run(async () => {
      const loaded = await load(file, this.#limits);
      if (!loaded) return null;
      const { views, count, removed } = loaded;
      if (removed)
        this.#offerUndo(say("Your list is replaced."), async () => {
          await server.removeViews(views.map(({ id }) => id));
          return server.addBundle(removed, 0);
        });
      else if (count)
        toast(sayPlural("One view is loaded.", "{count} views are loaded.", { count }));
      else toast(say("Your list already has every view in this file."));
      return loaded;
    });
  }

  #copy() {
    this.#run(async () => {
      await server.copyReadyList();
      location.assign(addressOf("/class"));
      return null;
    });
  }

  #lostList() {
    const copy = server.spareCopy();
    const warning = say(
      "This browser had a list that the server no longer finds: its cookie or the server’s data has gone. The browser kept a copy, without the pictures.",
    );
    const restore = () => this.#run(() => server.addBundle(copy));
    const action = textButton(say("Bring it back"), restore, "btn-primary");
    return copy.views.length > 0 && h("div", { class: "caution" }, h("p", {}, warning), action);
  }
}

const WORDS = /** @type {const} */ (["title", "note", "question"]);

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function isEqual(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => void} onclick
 */
function button(picture, label, onclick, style = "quiet") {
  return h("button", { type: "button", class: `btn btn-${style}`, onclick }, icon(picture), label);
}

function howToAdd() {
  const link = (/** @type {string} */ path, /** @type {string} */ label) =>
    h("a", { href: addressOf(path), class: "btn btn-action" }, label);
  return [
    h("h3", {}, say("No views yet")),
    h(
      "p",
      {},
      say(
        "Set up a map, a comparison or a lesson’s slide. Then choose Share and “Add to my class”, or press A.",
      ),
    ),
    h(
      "p",
      { class: "class-ways" },
      link("/", say("Go to the playground")),
      link("/class?list=ready", say("Start from the ready class")),
    ),
  ];
}
