import assert from "node:assert/strict";
import { test } from "node:test";
import { csvFile } from "../../../assets/js/lib/csv.js";

test("text stays text in a spreadsheet, and numbers stay numbers", async () => {
  const rows = [
    ["=1+1", " @a", "'-b", 'say "a, b"', "two\nlines"],
    [-0.5, 0, null, Number.NaN, "plain"],
  ];
  assert.equal(
    await csvFile(rows).text(),
    `'=1+1,' @a,''-b,"say ""a, b""","two\nlines"\r\n-0.5,0,,,plain\r\n`,
  );
});
