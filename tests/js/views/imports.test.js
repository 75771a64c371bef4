import "../page.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { say } from "../../../assets/js/lib/translation.js";

test("every view loads with no server, no Dash and no language", async () => {
  const { registerViews } = await import("../../../assets/js/views/index.js");
  registerViews(() => null);
  assert.throws(() => say("Play"), /No language is set/);
});
