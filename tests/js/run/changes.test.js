import assert from "node:assert/strict";
import { test } from "node:test";
import { linkBeforeLastChange, linkWithChanges } from "../../../assets/js/run/changes.js";

const ACTIONS = [
  [100, ["move:1:2_3"], null],
  [100, ["move:2:1_1"], null],
  [100, ["perplexity:5", "exaggeration:2"], null],
  [750, ["move:3:0_1"], 1000],
  [750, ["dof:2"], null],
  [1000, ["dof:3", "perplexity:9"], 1250],
];

test("each undo takes back exactly one action, and the length that it added", () => {
  for (const first of ["dataset=iris", "dataset=iris&iterations=750"]) {
    const links = [first];
    for (const action of ACTIONS) links.push(linkWithChanges(links.at(-1), ...action));
    assert.deepEqual(links.map(linkBeforeLastChange), [null, ...links.slice(0, -1)]);
  }
});

test("a link with no record is undone a change at a time, the latest first", () => {
  const link = "changes=9:dof:2,9:dof:3,4:dof:5";
  assert.equal(linkBeforeLastChange(link), "changes=4:dof:5,9:dof:2");
});

test("the records of changes that were dropped go with them", () => {
  const link = linkWithChanges("changes=9:dof:2,9:perplexity:3&undo=2:0", 5, ["dof:4"], null);
  assert.equal(link, "changes=5:dof:4");
});
