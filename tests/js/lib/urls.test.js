import "../page.js";

import assert from "node:assert/strict";
import { test } from "node:test";
import { routeUrl, siteUrl } from "../../../assets/js/lib/urls.js";

test("URLs start from the page's base", () => {
  document.documentElement.lang = "pt-BR";
  assert.equal(siteUrl("/compare"), "/compare");
  document.documentElement.dataset.base = "/course/tsne/";
  assert.equal(siteUrl("/?seed=1"), "/course/tsne/?seed=1");
  assert.equal(routeUrl("/grid", { link: "a=1" }), "/course/tsne/grid?link=a%3D1&lang=pt-BR");
});
