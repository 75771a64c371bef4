/**
 * Check JavaScript and CSS against `oldestBrowsers` in package.json.
 *
 * Run as `node scripts/browsers/check.js FOLDER…`.
 */

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { scriptFaults } from "./scripts.js";
import { styleFaults } from "./styles.js";
import { OLDEST } from "./support.js";

const files = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
const [scripts, styles] = [".js", ".css"].map((end) => files.filter((path) => path.endsWith(end)));
const faults = [
  ...scriptFaults(scripts.map((path) => resolve(path))),
  ...styles.map((path) => styleFaults(readFileSync(path, "utf8"))),
];

for (const [index, path] of [...scripts, ...styles].entries()) {
  for (const { line, feature, browsers } of faults[index]) {
    const names = browsers.map((browser) => `${browser} ${OLDEST[browser]}`);
    console.log(`${path}:${line}: ${feature} is missing from ${names.join(", ")}`);
    process.exitCode = 1;
  }
}
