/** The dialog that names the picked points, and renames or removes the names there are. */

/** @import { Player } from "../../run/player.js" */
/** @import { Edit, Group } from "./names.js" */

import { closeOnBackdrop, titledDialog } from "../../lib/dialog.js";
import { fill, h, iconButton, textButton, uniqueId } from "../../lib/dom.js";
import { formatIndices } from "../../lib/link.js";
import { watch } from "../../lib/live.js";
import { RequestError } from "../../lib/requests.js";
import { say, sayPlural } from "../../lib/translation.js";
import { pointCount } from "../selection/sentences.js";
import { editNames, listNames } from "./names.js";

/** As in `app/features/clusters/names.py`. */
const MAX_CHARACTERS = 60;

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function nameButton(player, signal) {
  const { colouring, look } = player;
  /** @type {NamesDialog | undefined} */
  let dialog;
  const button = textButton("", () => {
    dialog ??= new NamesDialog(player, signal);
    dialog.open();
  });
  watch(
    signal,
    () => [colouring.picked(), look.names],
    () => {
      button.hidden = !colouring.picked() && !look.names;
      button.textContent = colouring.picked() ? say("Name these") : say("Edit the names");
    },
  );
  return button;
}

class NamesDialog {
  #error = h("p", { class: "problem", role: "alert" });
  #overlap = h("small");
  #suggestions = h("datalist", { id: uniqueId() });
  #heading = h("h3", { id: uniqueId() }, say("Named groups"));
  #list = h("ul", { class: "name-list", "aria-labelledby": this.#heading.id });
  /** @type {Group[]} */
  #groups = [];
  /** @type {number[]} */
  #picked = [];
  /** Each edit builds on the record that the last one made, so they go one at a time. */
  #queue = Promise.resolve();
  #player;
  #parts;

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.#player = player;
    this.#parts = titledDialog(say("Names"), "naming", signal);
    closeOnBackdrop(this.#parts.dialog);
  }

  open() {
    const { dialog, body } = this.#parts;
    this.#picked = this.#player.colouring.picked() ?? [];
    this.#show([]);
    const keeping = say(
      "The names go with this page’s link. Keep it, or share it, to see them again.",
    );
    const form = this.#picked.length > 0 && this.#form();
    fill(body, form, this.#error, this.#heading, this.#list, h("small", {}, keeping));
    dialog.showModal();
    body.querySelector("input")?.focus();
    this.#inTurn(() => this.#refresh());
  }

  #form() {
    const input = nameInput({ id: uniqueId(), list: this.#suggestions.id });
    const count = this.#picked.length;
    const label = sayPlural("A name for this point", "A name for these {count} points", { count });
    const save = h("button", { class: "btn btn-primary" }, say("Save"));
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      save.disabled = true;
      await this.#inTurn(async () => {
        const selection = formatIndices(this.#picked);
        await editNames(this.#player, { edit: "give", name: input.value, selection });
        this.#parts.dialog.close();
      });
      save.disabled = false;
    };
    const parts = [input, save, this.#overlap, this.#suggestions];
    return h("form", { onsubmit }, h("label", { for: input.id }, label), ...parts);
  }

  /** @param {Group[]} groups */
  #show(groups) {
    // A renamed row stays where it is, with the keyboard's focus and any click under way.
    if (groups.length !== this.#groups.length) {
      fill(this.#list, ...groups.map((group) => this.#row(group)));
      this.#groups = groups;
    } else {
      const inputs = this.#list.querySelectorAll("input");
      for (const [i, group] of groups.entries()) {
        if (group.name !== this.#groups[i].name) inputs[i].value = group.name;
        Object.assign(this.#groups[i], group);
      }
    }
    this.#heading.hidden = !groups.length;
    fill(this.#suggestions, ...groups.map(({ name }) => h("option", { value: name })));
    const picked = new Set(this.#picked);
    const count = groups.flatMap(({ points }) => points).filter((i) => picked.has(i)).length;
    const overlap = sayPlural(
      "One has a name already, which this will replace.",
      "{count} have a name already, which this will replace.",
      { count },
    );
    fill(this.#overlap, count > 0 && overlap);
  }

  /** @param {Group} group */
  #row(group) {
    const { points, rows } = group;
    const input = nameInput({
      ...{ value: group.name, "aria-label": say("Name") },
      onchange: () => this.#edit(() => ({ edit: "rename", name: group.name, to: input.value })),
    });
    const some = say("{points} of {rows} here", { points: points.length, rows });
    const select = textButton(points.length < rows ? some : pointCount(rows), () => {
      Object.assign(this.#player.focus, { selection: points, isolated: null });
      this.#parts.dialog.close();
    });
    Object.assign(select, { title: say("Select them"), disabled: !points.length });
    const remove = iconButton("delete", say("Remove this name"), async () => {
      await this.#edit(() => ({ edit: "remove", name: group.name }));
      const { dialog } = this.#parts;
      if (!this.#groups.length && !this.#picked.length) dialog.close();
      else if (!remove.isConnected) dialog.querySelector("button")?.focus();
    });
    return h("li", {}, input, select, remove);
  }

  /** @param {() => Edit} edit called when its turn comes, since a name may have changed by then */
  #edit(edit) {
    return this.#inTurn(async () => {
      await editNames(this.#player, edit());
      await this.#refresh();
    });
  }

  async #refresh() {
    this.#show(await listNames(this.#player));
  }

  /** @param {() => Promise<void>} task */
  #inTurn(task) {
    this.#queue = this.#queue.then(async () => {
      fill(this.#error);
      await task().catch((error) => {
        if (!(error instanceof RequestError)) return reportError(error);
        fill(this.#error, error.message);
        // Closing the dialog commits a rename, and its failure must still be seen.
        const { dialog } = this.#parts;
        if (dialog.isConnected && !dialog.open) dialog.showModal();
      });
    });
    return this.#queue;
  }
}

/** @param {Record<string, unknown>} attributes */
function nameInput(attributes) {
  const common = { class: "form-control", maxlength: MAX_CHARACTERS, autocomplete: "off" };
  return h("input", { ...common, required: "", ...attributes });
}
