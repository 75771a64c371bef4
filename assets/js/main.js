/** Starts a page that the server serves: its features, its language and its source of runs. */

import "./features/classroom/index.js";
import "./features/clusters/index.js";
import "./features/compare/index.js";
import "./features/editor/index.js";
import "./features/export/index.js";
import "./features/gallery/index.js";
import "./features/lessons/index.js";
import "./features/placing/index.js";
import "./features/playground/index.js";
import "./features/rooms/index.js";
import "./features/scores/index.js";
import "./features/selection/index.js";
import "./features/share/index.js";
import "./features/standalone/index.js";
import "./features/uploads/index.js";

import { setPlotlyUrl } from "./lib/charts.js";
import { fetchJson } from "./lib/requests.js";
import { setLanguage } from "./lib/translation.js";
import { siteUrl } from "./lib/urls.js";
import { mountWidgets } from "./lib/widgets.js";
import { ServerSource } from "./run/server-source.js";
import { registerViews } from "./views/index.js";

const { lang, dataset } = document.documentElement;
setLanguage(lang, await fetchJson("/messages.json"));
setPlotlyUrl(siteUrl(dataset.plotly ?? ""));
registerViews((key) => new ServerSource(key));
mountWidgets();
