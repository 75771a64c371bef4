/** Many points explained: the answer first, and the evidence in folds under it. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Player } from "../../run/player.js" */
/** @import { Groups, Rows, Summary } from "./server.js" */

import { fill, h, iconButton, textButton } from "../../lib/dom.js";
import { formatIndices } from "../../lib/link.js";
import { live, wake, watch, watchScoped } from "../../lib/live.js";
import { themeColours } from "../../lib/surface.js";
import { say } from "../../lib/translation.js";
import { waiting } from "../../views/waiting.js";
import { contrastTable, meanImages, wordTable } from "./contrasts.js";
import { downloadMenu } from "./downloads.js";
import { groupsOf, markGroups } from "./groups.js";
import { rowTable } from "./rows.js";
import { answer, percent, pointCount } from "./sentences.js";
import { ask } from "./server.js";
import { trustOf } from "./trust.js";

const NOTHING_PICKED = { selection: null, isolated: null, against: null, point: null };

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function explanation(player, signal) {
  const groups = groupsOf(player);
  const found = live({ summary: /** @type {Summary | null} */ (null) });
  const [lead, trusts] = [h("div", { class: "answer", role: "status" }), h("div")];
  const placeForActions = h("div");
  const folds = {
    words: fold("words", say("Their words"), true),
    markers: fold("markers", say("What marks them"), true),
    makeUp: fold("make-up", say("Make-up")),
    rows: fold("rows", say("Their rows")),
  };
  const heading = [header(player, groups, signal), narrowing(player, signal)];
  const element = h(
    "div",
    { class: "many-points" },
    h("section", {}, ...heading, lead, trusts, placeForActions),
    h("section", {}, folds.words.element, folds.markers.element, folds.makeUp.element),
    h("section", {}, folds.rows.element),
  );
  markGroups(player, groups, signal);

  // Neither a colour nor the method's settings change an answer, but added annotations do.
  const data = () => [player.shown?.scene.data.key, player.shown?.phase.settings.metric];
  const { look } = player;
  const annotations = () => [look.names, look.clusters || look.colour === "clusters"];
  watchScoped(
    signal,
    () => [groups(), player.focus.against, ...annotations(), ...data()],
    async (life) => {
      const asked = groups();
      found.summary = null;
      element.classList.toggle("pair", player.focus.against !== null);
      const prompt = say("Now pick group B: lasso it, or click a class in the legend.");
      fill(lead, h("p", {}, asked || !player.focus.against ? waiting() : prompt));
      if (!asked) return;
      try {
        /** @type {Summary} */
        const summary = await ask(player, "summary", asked, life);
        if (!life.aborted) found.summary = summary;
      } catch (error) {
        if (!life.aborted)
          fill(lead, h("p", { class: "failed" }, /** @type {Error} */ (error).message));
      }
    },
  );
  watchScoped(
    signal,
    () => [groups(), ...data()],
    (life) => {
      const asked = groups();
      if (!asked) return fill(trusts);
      const sides = asked.others ? [asked.group, asked.others] : [asked.group];
      const lines = sides.map(
        (points, side) =>
          points.length > 1 && trustOf(player, points, life, asked.others && badge(side)),
      );
      fill(trusts, ...lines);
    },
  );
  watch(
    signal,
    () => [found.summary, themeColours()],
    () => {
      const [{ summary }, isPair] = [found, Boolean(groups()?.others)];
      const sides = isPair ? ["A", "B"] : [say("These"), say("Others")];
      const table = (/** @type {"markers" | "makeUp"} */ name) =>
        summary?.[name].length
          ? contrastTable(player, summary[name], sides, name === "makeUp")
          : null;
      const hasGaps = summary?.makeUp.some((one) => "gaps" in one && one.gaps.some(Boolean));
      const note = () => hasGaps && h("small", {}, say("* Points with no value are left out."));
      folds.words.show(...(summary?.words ?? []).map((one) => wordTable(one, sides, isPair)));
      folds.markers.show(table("markers"));
      folds.makeUp.show(table("makeUp"), note());
      folds.rows.element.hidden = !summary;
      if (!summary) return;
      const shape = player.shown?.scene.data.imageShape;
      const images = shape && summary.images.length > 0 && meanImages(summary.images, shape, sides);
      fill(lead, images, h("p", {}, answer(summary, isPair)));
    },
  );
  watchScoped(
    signal,
    () => [found.summary, folds.rows.element.open],
    (life) => {
      const asked = groups();
      if (!found.summary || !asked || !folds.rows.element.open) return fill(folds.rows.body);
      showRows(player, asked, found.summary, folds.rows.body, life);
    },
  );
  watch(
    signal,
    () => [look.colour, found.summary, themeColours()],
    () => {
      const onShow = look.colour === "class" ? player.shown?.scene.data.colour : look.colour;
      for (const button of element.querySelectorAll(".contrasts button"))
        button.ariaPressed = String(button.getAttribute("value") === onShow);
    },
  );
  unfoldWhileEnlarged(player, Object.values(folds), signal);
  return { element, placeForActions };
}

/**
 * How many points there are, and what can be done with them.
 * @param {Player} player
 * @param {() => Groups | null} groups
 * @param {AbortSignal} signal
 */
function header(player, groups, signal) {
  const { focus, colouring } = player;
  const count = h("h3");
  const compare = textButton(say("Compare with…"), () => {
    Object.assign(focus, { ...NOTHING_PICKED, against: colouring.picked() });
    Object.assign(player.state, { tool: "lasso", enlarged: "" });
    clear.focus({ preventScroll: true });
  });
  compare.dataset.help = say(
    "Hold these as group A and pick a group B, to see why they are apart.",
  );
  const clear = iconButton("close", say("Clear the selection"), () =>
    Object.assign(focus, NOTHING_PICKED),
  );
  const downloads = downloadMenu(player, groups);
  watch(
    signal,
    () => [groups(), focus.against, player.shown?.scene.data.points],
    () => {
      const { group, others } = groups() ?? { group: focus.against ?? [] };
      const total = player.shown?.scene.data.points;
      compare.hidden = focus.against !== null;
      downloads.button.hidden = !groups();
      if (focus.against) {
        fill(
          count,
          badge(0),
          pointCount(group.length),
          " ",
          badge(1),
          others ? pointCount(others.length) : "…",
        );
      } else {
        fill(
          count,
          pointCount(group.length),
          " ",
          total ? h("small", {}, percent(group.length / total)) : null,
        );
      }
    },
  );
  return h("header", {}, count, compare, downloads.button, downloads.panel, clear);
}

/**
 * Says so while a class in the legend narrows the selection, and offers all of the class.
 * @param {Player} player
 * @param {AbortSignal} signal
 */
function narrowing({ focus, colouring }, signal) {
  const note = h("small", { class: "narrowing" });
  const widen = () => colouring.pick({ selection: null });
  const button = textButton(say("Take the whole class"), widen, "btn-link");
  watch(
    signal,
    () => [focus.selection, focus.isolated, colouring.classes()],
    () => {
      const name = focus.isolated !== null && colouring.classes()?.classes[focus.isolated];
      note.hidden = !(name && focus.selection);
      if (name) fill(note, say("Only the selected points of “{name}”.", { name }), " ", button);
    },
  );
  return note;
}

/** @param {number} side 0 for A, 1 for B */
function badge(side) {
  return h("b", { class: `group-badge ${side ? "theirs" : "ours"}` }, "AB"[side]);
}

/**
 * @param {string} name
 * @param {string} title
 * @param {boolean} [isOpen] at first
 */
function fold(name, title, isOpen = false) {
  const body = h("div");
  const attributes = { "data-fold": name, open: isOpen ? "" : null, ontoggle: wake };
  const element = h("details", attributes, h("summary", {}, title), body);
  /** @param {...Child} content with none, the fold is hidden */
  function show(...content) {
    fill(body, ...content);
    element.hidden = !body.hasChildNodes();
  }
  return { element, body, show };
}

/**
 * @param {Player} player
 * @param {{ element: HTMLDetailsElement }[]} folds
 * @param {AbortSignal} signal
 */
function unfoldWhileEnlarged({ state }, folds, signal) {
  watchScoped(
    signal,
    () => [state.enlarged === "details"],
    (life) => {
      if (state.enlarged !== "details") return;
      for (const { element } of folds.filter((one) => !one.element.open)) {
        element.open = true;
        life.addEventListener("abort", () => Object.assign(element, { open: false }));
      }
    },
  );
}

/**
 * @param {Player} player
 * @param {Groups} groups
 * @param {Summary} summary
 * @param {HTMLElement} place
 * @param {AbortSignal} life
 */
async function showRows(player, { group, others }, { features }, place, life) {
  fill(place, waiting());
  try {
    const both = { group: [...group, ...(others ?? [])] };
    /** @type {Rows} */
    const rows = await ask(player, "rows", both, life, { features: formatIndices(features) });
    // As in the comparison, a point of both groups counts for the smaller.
    const first = new Set(others && group.length <= others.length ? group : []);
    const second = others?.filter((point) => !first.has(point));
    if (!life.aborted) fill(place, rowTable(player, rows, life, second));
  } catch (error) {
    if (!life.aborted)
      fill(place, h("p", { class: "failed" }, /** @type {Error} */ (error).message));
  }
}
