import "../page.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { setLanguage } from "../../../assets/js/lib/translation.js";
import { paintOf } from "../../../assets/js/run/paint.js";
import { SearchIndex } from "../../../assets/js/run/search.js";
import { refresh } from "../page.js";
import { FakeSource, playerIn } from "./fakes.js";

setLanguage("en", { sentences: {}, pluralForms: [] });

const swatches = Array.from({ length: 20 }, (_, shape) => ({ colour: "#123456", shape }));
const classes = (title, names, labels, blank = null) => ({
  ...{ title, kind: "classes", classes: names, blank },
  labels: Int32Array.from(labels),
});
const numbers = (title, ...values) => ({
  title,
  kind: "numbers",
  values: Float64Array.from(values),
});
const COLUMNS = {
  "column:site": classes("site", ["São Paulo", "Paulista", "(blank)"], [0, 1, 2, 0], 2),
  "column:age": numbers("age", 30, 4, Number.NaN, 30),
};

/** A player on four points of two kinds. It is told which colours are asked for. */
async function colouredPlayer(t, answer = (colour) => COLUMNS[colour]) {
  const colours = async (_query, colour) =>
    (await answer(colour)) ?? Promise.reject(new Error("No such."));
  const player = playerIn(t, new FakeSource({ answers: { colours } }));
  player.load("points=4");
  Object.assign(player.state.pending.scene.data, classes("", ["a", "b"], [0, 0, 1, 1]), {
    ...{ swatches, colourName: "kind", colour: "column:kind" },
    annotations: Object.entries(COLUMNS).map(([colour, { kind }]) => ({ colour, kind })),
  });
  await refresh(2);
  return player;
}

test("a class and a selection narrow each other, but never to nothing", async (t) => {
  const { colouring } = await colouredPlayer(t);
  const steps = [
    [{ selection: [1, 2] }, [1, 2]],
    [{ isolated: 0 }, [1]],
    [{ selection: [3] }, [3]],
    [{ isolated: 0 }, [0, 1]],
    [{ isolated: null }, null],
  ];
  for (const [choice, picked] of steps) {
    colouring.pick(choice);
    assert.deepEqual(colouring.picked(), picked);
  }
});

test("a class counts in the annotation on show, and under numbers in the data's own", async (t) => {
  const { look, focus, colouring } = await colouredPlayer(t);
  focus.isolated = 0;
  const picks = {
    class: [0, 1],
    "column:kind": [0, 1],
    none: [0, 1],
    "column:age": [0, 1],
    "column:site": [0, 3],
  };
  for (const [colour, picked] of Object.entries(picks)) {
    look.colour = colour;
    await refresh(2);
    assert.deepEqual([colouring.picked(), colouring.problem], [picked, ""]);
  }
  colouring.choose("column:age");
  await refresh(2);
  assert.deepEqual([focus.selection, focus.isolated, colouring.picked()], [[0, 3], null, [0, 3]]);
});

test("a slow colour neither holds up a later one nor replaces it", async (t) => {
  let finish;
  const slow = new Promise((resolve) => {
    finish = resolve;
  });
  const { look, colouring } = await colouredPlayer(t, (colour) => COLUMNS[colour] ?? slow);
  look.colour = "clusters";
  await refresh(2);
  assert.deepEqual([colouring.isWaiting, colouring.column().title], [true, "kind"]);
  look.colour = "column:age";
  await refresh(2);
  finish(COLUMNS["column:site"]);
  await refresh(2);
  assert.deepEqual([colouring.isWaiting, colouring.column().title], [false, "age"]);
});

test("a colour that the data lacks is explained until another is chosen", async (t) => {
  const { look, colouring } = await colouredPlayer(t);
  look.colour = "column:height";
  await refresh(2);
  assert.deepEqual([colouring.problem, colouring.column().title], ["No such.", "kind"]);
  colouring.choose("none");
  assert.deepEqual([colouring.problem, colouring.column()], ["", null]);
});

test("gaps have a swatch and a key of their own, among classes and among numbers", () => {
  const many = Array.from({ length: 300 }, (_, label) => label);
  const crowd = classes("", many.map(String), [0, 1, 299, ...many, ...many], 299);
  for (const column of [...Object.values(COLUMNS), crowd, numbers("", 1, 1, -Infinity)]) {
    const paint = paintOf(column, { swatches });
    const gap = paint.swatches[paint.swatchOf[2]];
    assert.equal(paint.swatchOf.indexOf(paint.swatchOf[2]), 2);
    assert.equal(paint.keys.filter(({ swatch }) => swatch.colour === gap.colour).length, 1);
  }
  assert.equal(paintOf(crowd, { swatches }).keys.at(-1).name, "279 more");
  const texts = paintOf(classes("", many.map(String), many), { swatches });
  assert.deepEqual(
    texts.keys.map(({ name }) => name),
    ["300 values"],
  );
  const { low, high } = paintOf(COLUMNS["column:age"], { swatches }).scale;
  assert.deepEqual([low, high], [4, 30]);
  assert.equal(paintOf(numbers("", Number.NaN), { swatches }).scale, undefined);
});

test("search finds names and values, whatever their accents, and no gaps", () => {
  const indexOf = (names) => {
    const index = new SearchIndex({ points: 4, names });
    for (const column of Object.values(COLUMNS)) index.add(column);
    return index;
  };
  const named = indexOf(["Ana", "Bia", "Paula", "Rui"]);
  const found = { paul: [0, 1, 2, 3], sao: [0, 3], 30: [0, 3], blank: [], ia: [1], 3: [] };
  for (const [wanted, points] of Object.entries(found))
    assert.deepEqual(named.find(wanted).points, points);
  assert.deepEqual(indexOf(null).find("3").points, [2]);
  const { points, hits } = indexOf(null).find("4");
  assert.deepEqual([points, hits.map(({ name }) => name)], [[1], ["4", ""]]);
});
