// The features that a script uses. TypeScript says whose member a name is, where it can tell.
import { parse } from "acorn";
import ts from "typescript";
import { find, ifAllLack } from "./support.js";

// The last edition whose syntax every browser at the floor reads.
const EDITION = 2022;
const ROOTS = ["api", "javascript.builtins"];

const MEMBERS = new Map();
for (const root of ROOTS) {
  for (const [owner, members] of Object.entries(find(root))) {
    for (const name of Object.keys(members)) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), `${root}.${owner}.${name}`]);
  }
}

const known = (features) => features.filter(find).slice(0, 1);
const global = (name) => known([`api.Window.${name}`, `api.${name}`, `javascript.builtins.${name}`]);
const memberOf = (owner, name) => ROOTS.map((root) => `${root}.${owner}.${name}`);

// A value of unknown type is taken for one of these. Rare interfaces have members such as `path` and `last`.
const COMMON = /^javascript|^api\.(\w*Element|Node|Document|Window|Navigator|Event|Request|Response|URL\w*|Blob|File|FormData)\./;
const guess = (features = []) => (features.some((feature) => COMMON.test(feature)) ? ifAllLack(features) : []);

export function syntaxError(text) {
  try {
    parse(text, { ecmaVersion: EDITION });
  } catch (error) {
    return { line: error.loc.line, message: `not ES${EDITION}: ${error.message}` };
  }
}

export function readScripts(paths) {
  const program = ts.createProgram(paths, { allowJs: true, noEmit: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  const isOurs = (symbol) => symbol?.declarations?.some((node) => !program.isSourceFileDefaultLibrary(node.getSourceFile()));

  function lineage(type) {
    const name = type.getSymbol()?.name.replace(/^(Array|Map|Set|String)Iterator$|^IteratorObject$/, "Iterator");
    return name ? [name, ...((type.target ?? type).getBaseTypes?.() ?? []).flatMap(lineage)] : [];
  }

  function member(holder, name) {
    const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(holder)));
    if (isOurs(type.getProperty(name))) return [];
    if (["window", "globalThis", "self"].includes(holder.text)) return global(name);
    const owners = [holder.text ?? [], lineage(type)].flat();
    if (owners.includes("DOMStringMap")) return [];
    const exact = known([...memberOf(holder.text, `${name}_static`), ...owners.flatMap((owner) => memberOf(owner, name))]);
    return exact.length || type.getProperty(name) ? exact : guess(MEMBERS.get(name));
  }

  function featuresOf(node) {
    const { parent } = node;
    if (ts.isPropertyAccessExpression(node)) return member(node.expression, node.name.text);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) return member(parent, (node.propertyName ?? node.name).text ?? "");
    if (ts.isIdentifier(node) && parent.name !== node && parent.propertyName !== node) return isOurs(checker.getSymbolAtLocation(node)) ? [] : global(node.text);
    if (!ts.isStringLiteralLike(node) || !ts.isCallExpression(parent) || parent.arguments[0] !== node) return [];
    const called = (parent.expression.name ?? parent.expression).text;
    if (called === "addEventListener") return ifAllLack(MEMBERS.get(`${node.text}_event`));
    if (!["querySelector", "querySelectorAll", "matches", "closest"].includes(called)) return [];
    return [...node.text.matchAll(/:([a-z-]+)/g)].map(([, name]) => `css.selectors.${name}`);
  }

  return (path) => {
    const file = program.getSourceFile(path);
    const uses = [];
    (function visit(node) {
      for (const feature of featuresOf(node)) uses.push({ feature, line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
      ts.forEachChild(node, visit);
    })(file);
    return uses;
  };
}
