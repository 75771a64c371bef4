/** A figure's title, size and background, beside a preview. It keeps them while the page lives. */

/** @import { Download } from "./downloads.js" */
/** @import { FigureOptions, Subject } from "./figure.js" */

import { fill, h } from "../../lib/dom.js";
import { latestWins } from "../../lib/latest.js";
import { sleep } from "../../lib/live.js";
import { RequestError } from "../../lib/requests.js";
import { site } from "../../lib/site.js";
import { say } from "../../lib/translation.js";
import { NumberBox } from "../../views/controls/number-box.js";
import { figure, inPixels, layOut, SIDE } from "./figure.js";
import { asPng, painted } from "./raster.js";
import { asSvgFile } from "./svg.js";
import { plotAsSvg } from "./svg-painter.js";

const MAX_TITLE_LENGTH = 150;
const MAX_PREVIEWED_POINTS = 10_000;
const TYPING_PAUSE_MILLISECONDS = 120;
const [AUTOMATIC, CUSTOM] = ["automatic", "custom"];

export class FigureForm {
  #title = h("input", { class: "form-control", name: "title", maxlength: MAX_TITLE_LENGTH });
  #size = h("select", { class: "form-select", name: "size" }, ...sizeChoices());
  #sides = [sideBox("width", say("Width")), sideBox("height", say("Height"))];
  #transparent = checkbox("transparent");
  #settings = Object.assign(checkbox("settings"), { checked: true });
  #remark = h("small", { class: "export-remark", role: "status" });
  #picture = h("img", { alt: say("A preview of the figure") });
  #subject;

  preview = h("div", { class: "figure-preview" }, this.#picture);
  fields = h(
    "div",
    { class: "figure-fields" },
    h("label", { class: "figure-row" }, h("span", {}, say("Title")), this.#title),
    h(
      "div",
      { class: "figure-size" },
      h("label", { class: "figure-row" }, h("span", {}, say("Size")), this.#size),
      h("span", {}, this.#sides[0].element, "×", this.#sides[1].element, say("pixels")),
    ),
    h("label", { class: "check" }, this.#transparent, say("Transparent background")),
    h("label", { class: "check" }, this.#settings, say("Settings in the caption")),
    this.#remark,
  );

  /** @param {() => Subject | null} subject as it is at the moment */
  constructor(subject) {
    this.#subject = subject;
    for (const type of ["input", "change"]) {
      this.fields.addEventListener(type, ({ target }) => this.#takeEdit(target));
    }
  }

  /** @returns {Download[]} */
  downloads() {
    return [
      {
        file: "map.png",
        label: "PNG",
        about: say("For a slide, a page or a message"),
        make: async () => asPng(await painted(this.#figure())),
      },
      {
        file: "map.svg",
        label: "SVG",
        about: say("The same as vectors, for a paper or an editor"),
        make: async () => asSvgFile(this.#figure().svg),
      },
    ];
  }

  /** Bring the preview, and an automatic size, up to date. */
  refresh() {
    const [subject, options] = [this.#subject(), this.#options()];
    const isLightText = options?.isTransparent && site.theme === "dark";
    const caution = say("The text is light. For white paper, switch to the light theme first.");
    fill(this.#remark, options ? isLightText && caution : sizeLimits());
    this.#remark.classList.toggle("refused", !options);
    if (!subject || !options) return;
    if (!options.size) this.#showSides(Object.values(inPixels(layOut(subject, options))));
    this.#drawPreview();
  }

  #drawPreview = latestWins(async () => {
    await sleep(TYPING_PAUSE_MILLISECONDS);
    const [subject, options] = [this.#subject(), this.#options()];
    if (!subject || !options) return;
    const maxPoints = MAX_PREVIEWED_POINTS / subject.maps.length;
    const { svg } = figure(subject, options, (plot, box, style) =>
      plotAsSvg(plot, box, { ...style, density: 1, maxPoints }),
    );
    URL.revokeObjectURL(this.#picture.src);
    this.#picture.src = URL.createObjectURL(asSvgFile(svg));
  });

  /** @param {EventTarget | null} field */
  #takeEdit(field) {
    if (this.#sides.some(({ element }) => element === field)) this.#size.value = CUSTOM;
    const preset = this.#size.value.split("x").map(Number);
    if (field === this.#size && preset.length === 2) this.#showSides(preset);
    this.refresh();
  }

  /** @param {number[]} sides */
  #showSides(sides) {
    for (const [i, box] of this.#sides.entries()) box.show(sides[i]);
  }

  /** @returns {FigureOptions | null} null while the size is out of bounds */
  #options() {
    const [width, height] = this.#sides.map(({ text }) => Math.round(Number(text)));
    const fits = [width, height].every((side) => side >= SIDE.low && side <= SIDE.high);
    const isAutomatic = this.#size.value === AUTOMATIC;
    if (!isAutomatic && !fits) return null;
    return {
      title: this.#title.value.trim(),
      size: isAutomatic ? null : { width, height },
      isTransparent: this.#transparent.checked,
      hasSettings: this.#settings.checked,
    };
  }

  #figure() {
    const [subject, options] = [this.#subject(), this.#options()];
    if (!subject) throw new RequestError(say("There is nothing to export until the map appears."));
    if (!options) throw new RequestError(sizeLimits());
    return figure(subject, options);
  }
}

function sizeLimits() {
  return say("Give a width and a height from {low} to {high} pixels.", SIDE);
}

function sizeChoices() {
  const choices = {
    [AUTOMATIC]: say("Automatic size"),
    "1920x1080": say("Slide"),
    "2100x1500": say("Page width"),
    "2000x2000": say("Square"),
    [CUSTOM]: say("Your own"),
  };
  return Object.entries(choices).map(([value, label]) => h("option", { value }, label));
}

/**
 * @param {string} name
 * @param {string} ariaLabel
 */
function sideBox(name, ariaLabel) {
  const box = new NumberBox();
  box.limit({ ...SIDE, step: 100 });
  Object.assign(box.element, { name, ariaLabel });
  return box;
}

/** @param {string} name */
function checkbox(name) {
  return h("input", { type: "checkbox", class: "form-check-input", name });
}
