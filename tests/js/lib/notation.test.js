import assert from "node:assert/strict";
import { test } from "node:test";
import { formatTyped, readTyped } from "../../../assets/js/lib/notation.js";
import { setLanguage } from "../../../assets/js/lib/translation.js";

const EITHER = {
  "2,5": 2.5,
  2.5: 2.5,
  "0,001": 0.001,
  0.001: 0.001,
  ",5": 0.5,
  " −3 ": -3,
  "1e-4": 0.0001,
  "1.234,5": 1234.5,
  "1,234.5": 1234.5,
  "1.000.000": 1e6,
  "1,000,000": 1e6,
  "10 000": 1e4,
  "1234,567": 1234.567,
};

for (const [language, own] of [
  ["en", { "1,500": 1500, "1.500": 1.5 }],
  ["pt-BR", { "1,500": 1.5, "1.500": 1500 }],
]) {
  test(`numbers are read and written in ${language}`, () => {
    setLanguage(language, { sentences: {}, pluralForms: [] });
    for (const [text, value] of Object.entries({ ...EITHER, ...own })) {
      assert.equal(readTyped(text), value, text);
      assert.equal(readTyped(formatTyped(value)), value);
    }
    assert.equal(readTyped(formatTyped(4.667)), 4.667);
    for (const text of ["", "2,5,1", "1.2.3", "0x10", "1,23.4", "many"]) {
      assert.ok(Number.isNaN(readTyped(text)), text);
    }
  });
}
