import "../page.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "../../../assets/js/lib/translation.js";
import { applyState, readState } from "../../../assets/js/run/state.js";
import { refresh } from "../page.js";
import { playerIn } from "./fakes.js";

setLanguage("en", { sentences: {}, pluralForms: [] });

const FULL =
  "points=9&frame=7&speed=2&colour=column:a+b&clusters=2&names=x&labels=off&density=on" +
  "&trails=on&images=on&panel=scores&enlarged=details" +
  "&view=2,0.1,0,1,0.5&point=8&class=1&selection=1.2&against=4.1";

async function pageOn(t, link) {
  const player = playerIn(t);
  const { state } = player;
  const page = {
    session: player,
    display: state,
    runLink: () => state.link,
    open: (run) => player.open(run),
  };
  applyState(page, link);
  await refresh(2);
  return page;
}

test("a link is read back whole, whatever the page showed before", async (t) => {
  for (const before of ["", "points=2&frame=3&point=1", "points=9&speed=4", FULL]) {
    const page = await pageOn(t, before);
    applyState(page, `${FULL}&theme=dark`);
    await refresh(3);
    assert.equal(readState(page), FULL);
  }
});

test("what a link leaves out returns to its default, and the same run plays on", async (t) => {
  const page = await pageOn(t, FULL);
  applyState(page, "points=9");
  const { clock, source } = page.session;
  assert.equal(readState(page), "points=9");
  assert.deepEqual([clock.iteration, clock.state.playing, source.followed.length], [7, true, 1]);
});

test("a link's frame wins over a restart that is on its way", async (t) => {
  const page = await pageOn(t, "seed=1");
  page.session.set({ seed: 2 });
  applyState(page, "seed=2&frame=4");
  await refresh(3);
  assert.equal(readState(page), "seed=2&frame=4");
});

test("values that make no sense are ignored", async (t) => {
  const page = await pageOn(t, "points=3&frame=-1&speed=1e9&view=0,x&point=1.5&selection=?");
  assert.equal(readState(page), "points=3");
});

test("a selection opens its tab, unless the link names another", async (t) => {
  const links = { "selection=1": "selection", "selection=1&panel=scores": "scores", "class=1": "" };
  for (const [link, panel] of Object.entries(links)) {
    assert.equal((await pageOn(t, link)).session.look.panel, panel);
  }
});

test("a finished run's link opens on its end", async (t) => {
  const page = await pageOn(t, "points=9&frame=9999");
  assert.equal(readState(page), "points=9&frame=20");
});

test("only the opening map draws its images unasked", async (t) => {
  const links = { "": true, "images=off": false, "frame=3": false, "seed=1&images=on": true };
  for (const [link, images] of Object.entries(links)) {
    const page = await pageOn(t, link);
    assert.deepEqual([page.session.look.images, readState(page)], [images, link]);
  }
});
