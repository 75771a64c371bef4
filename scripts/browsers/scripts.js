/**
 * Finds what the oldest browsers lack in JavaScript. It asks TypeScript what each name means, and so
 * tells a canvas's `reset()` from a form's. Newer syntax is left to `target` in tsconfig.json.
 */

import { readFileSync } from "node:fs";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { entry, lacking, lackingInSelector } from "./support.js";

const TAKING_SELECTORS = ["querySelector", "querySelectorAll", "matches", "closest"];
const TAKING_ATTRIBUTES = ["setAttribute", "toggleAttribute"];
const OPTIONS = { allowJs: true, checkJs: true, strict: true, types: [] };

/**
 * @param {string[]} paths absolute
 * @returns {import("./support.js").Fault[][]} for each file
 */
export function scriptFaults(paths) {
  const api = new API();
  try {
    const program = api.createProgram(paths, OPTIONS);
    const dom = program.getSourceFileNames().find((name) => name.endsWith("/lib.dom.d.ts"));
    const context = {
      checker: program.getProject().checker,
      heirs: heirsIn(readFileSync(dom, "utf8")),
    };
    return paths.map((path) => inFile(program.getSourceFile(path), context));
  } finally {
    api.close();
  }
}

function inFile(file, { checker, heirs }) {
  const nodes = descendants(file);
  const names = nodes.filter(({ kind }) => kind === SyntaxKind.Identifier);
  const symbols = checker.getSymbolAtLocation(names);
  const calls = nodes.filter(({ kind }) => kind === SyntaxKind.CallExpression);
  const located = (node, found) =>
    found.map((fault) => ({ line: file.text.slice(0, node.end).split("\n").length, ...fault }));
  return [
    ...names.flatMap((name, index) => {
      const symbol = destructured(name, checker) ?? symbols[index];
      return isBuiltIn(symbol) ? located(name, lacking(meanings(name, symbol, heirs))) : [];
    }),
    ...calls.flatMap((call) => located(call.expression, inStrings(call))),
  ];
}

function descendants(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void descendants(child, found));
  return found;
}

/** The property that `const { name } = value` reads. */
function destructured({ parent, text }, checker) {
  if (parent.parent?.kind !== SyntaxKind.ObjectBindingPattern) return undefined;
  return checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), text);
}

function isBuiltIn(symbol) {
  return symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));
}

/** The features that a built-in name may stand for. */
function meanings({ parent, text }, symbol, heirs) {
  const owner = symbol.getParent()?.name;
  if (owner && !owner.startsWith("__")) {
    const builtIn = owner
      .replace(/^Readonly|Constructor$/, "")
      .replace(/^\w+\dArray$/, "TypedArray");
    // The data lists a mixin's members under the interfaces that have it.
    const interfaces = entry(`api.${owner}.${text}`) ? [owner] : (heirs.get(owner) ?? []);
    const event = `api.${owner}.${text.replace(/^on/, "")}_event`;
    return [
      `javascript.builtins.${builtIn}.${text}`,
      event,
      ...interfaces.map((name) => `api.${name}.${text}`),
    ];
  }
  const holder =
    parent.name?.end === parent.end && parent.name.text === text && parent.expression?.text;
  if (holder && holder !== "window") return [`api.${holder}.${text}_static`];
  return [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`];
}

/** Selectors, attributes and events, which are named in strings and in the keys that `h` takes. */
function inStrings({ expression, arguments: [first, second] }) {
  const called = expression.name?.text ?? expression.text;
  if (first?.kind !== SyntaxKind.StringLiteral) return [];
  if (TAKING_SELECTORS.includes(called)) return lackingInSelector(first.text);
  if (TAKING_ATTRIBUTES.includes(called))
    return inAttribute(first.text, Object.keys(entry("html.elements")));
  if (called === "addEventListener") {
    const targets = ["Window", "Document", "Element", "HTMLElement", "HTMLDialogElement"];
    return lacking(targets.map((target) => `api.${target}.${first.text}_event`));
  }
  if (called !== "h") return [];
  const keys = (second?.properties ?? []).flatMap(({ name }) => name?.text ?? []);
  return [
    ...lacking([`html.elements.${first.text}`]),
    ...keys.flatMap((key) => inAttribute(key, [first.text])),
  ];
}

function inAttribute(name, tags) {
  return lacking([
    `html.global_attributes.${name}`,
    ...tags.map((tag) => `html.elements.${tag}.${name}`),
  ]);
}

/** For each interface in TypeScript's description of the DOM, those that extend it. */
function heirsIn(declarations) {
  const heirs = new Map();
  for (const [, name, bases] of declarations.matchAll(/^interface (\w+) extends (.+) \{/gm)) {
    for (const base of bases.split(", ")) heirs.set(base, [...(heirs.get(base) ?? []), name]);
  }
  return heirs;
}
