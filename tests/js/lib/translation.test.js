import assert from "node:assert/strict";
import { test } from "node:test";
import { say, sayPlural, setLanguage } from "../../../assets/js/lib/translation.js";

const gaps = (count) => sayPlural("{count} gap", "{count} gaps", { count });

test("a sentence that has no translation stays in English", () => {
  setLanguage("en", { sentences: {}, pluralForms: [] });
  assert.deepEqual([0, 1, 1200].map(gaps), ["0 gaps", "1 gap", "1,200 gaps"]);
  assert.equal(say("Use {name}", { name: "{name} $&" }), "Use {name} $&");
});

test("a plural follows the catalogue's rule, however large the count", () => {
  const [rules, forms] = [new Intl.PluralRules("pl"), ["one", "few", "many"]];
  const pluralForms = Array.from({ length: 200 }, (_, n) => forms.indexOf(rules.select(n)));
  setLanguage("pl", { sentences: { "{count} gap": forms }, pluralForms });
  for (let count = 0; count < 1300; count++) assert.equal(gaps(count), rules.select(count));
});
