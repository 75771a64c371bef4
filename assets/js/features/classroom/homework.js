/** The button that downloads a student's results and saved views as one page. */

/** @import { Widget } from "../../lib/widgets.js" */

import { h, icon } from "../../lib/dom.js";
import { save } from "../../lib/save.js";
import { say } from "../../lib/translation.js";
import { siteUrl } from "../../lib/urls.js";
import { allProgress } from "../lessons/progress.js";
import { field, openForm } from "./dialogs.js";
import { fetchHomework } from "./server.js";

/** @type {Widget<{ maxName: number }>} */
export function homework(element, { maxName }) {
  function open() {
    const name = h("input", {
      type: "text",
      class: "form-control",
      autocomplete: "name",
      maxlength: maxName,
    });
    const contents = say(
      "One page to print or hand in, with your answers to the lessons’ checks and the views that you added to your class, with their pictures and notes. A view of your own data has its picture, but no link to the data.",
    );
    const fields = [
      h("p", {}, contents),
      field(say("Your name"), name, say("If you wish. It goes on the page, and is not kept.")),
    ];
    openForm(say("Download my homework"), say("Download"), fields, async () => {
      const page = await fetchHomework({
        name: name.value,
        date: new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: "long" }),
        site: new URL(siteUrl("/"), location.href),
        progress: allProgress(),
      });
      const words = name.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
      save(page, `${["tsne", say("homework"), ...words].join("-")}.html`);
    });
  }
  const attributes = { type: "button", class: "btn btn-action", onclick: open };
  element.append(h("button", attributes, icon("download"), say("Download my homework")));
}
