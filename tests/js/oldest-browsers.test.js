import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const CHECK = join(import.meta.dirname, "../../scripts/browsers/check.js");

/** Each line of code, and what Safari 16.5 lacks in it. */
const SAMPLES = {
  "sample.js": [
    ['const context = document.createElement("canvas").getContext("2d");'],
    ["context?.reset();", "api.CanvasRenderingContext2D.reset"],
    ['document.createElement("form").reset();'],
    ["AbortSignal.any([]);", "api.AbortSignal.any_static"],
    ["Promise.any([]), AbortSignal.timeout(1), [].toSorted(), new DecompressionStream('gzip');"],
    ["document.body.showPopover();", "api.HTMLElement.showPopover"],
    ["const { popover } = document.body;", "api.HTMLElement.popover"],
    ['h("div", { class: "menu", popover: "auto" });', "html.global_attributes.popover"],
    ['document.querySelector(":popover-open");', "css.selectors.popover-open"],
    ['document.body.setAttribute("closedby", "any");', "html.elements.dialog.closedby"],
    ['addEventListener("scrollend", () => {});', "api.Document.scrollend_event"],
    ["requestIdleCallback(() => {});", "api.Window.requestIdleCallback"],
    ["Promise.withResolvers();", "javascript.builtins.Promise.withResolvers"],
  ],
  "sample.css": [
    ["a { user-select: none }", "css.properties.user-select"],
    ["a { -webkit-user-select: none; user-select: none }"],
    ["a { b { color: red } }", "nesting without &"],
    ["a { @media (width < 9px) { & i, html & { color: red } } }", "nesting without &"],
    ["a { & b, > i, .c:has(d) { color: color-mix(in srgb, red, blue) } }"],
    ["a:popover-open { color: red }", "css.selectors.popover-open"],
    ["a { color: light-dark(red, blue) }", "css.types.color.light-dark"],
    ["@starting-style { a { color: red } }", "css.at-rules.starting-style"],
  ],
};

test("the check finds what the oldest Safari lacks, and nothing else", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "browsers-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const expected = Object.entries(SAMPLES).flatMap(([name, lines]) => {
    writeFileSync(join(folder, name), lines.map(([code]) => code).join("\n"));
    return lines.flatMap(([, feature], at) => (feature ? `${name}:${at + 1}: ${feature}` : []));
  });
  const { status, stdout } = spawnSync(process.execPath, [CHECK, "."], { cwd: folder });
  const found = String(stdout).match(/^.*(?= is missing from .*safari_ios 16\.5)/gm);
  assert.deepEqual(found?.toSorted(), expected.toSorted());
  assert.equal(status, 1);
});
