// Fails on whatever the oldest browsers that we serve lack. Usage: node check.js FILE...
import { readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { isEnhancement } from "./enhancements.js";
import { inMarkup } from "./markup.js";
import { readScripts, syntaxError } from "./scripts.js";
import { inStyles } from "./styles.js";
import { lacking } from "./support.js";

const paths = process.argv.slice(2);
if (!paths.length) throw new Error("Name the files to check.");
const inScript = readScripts(paths.filter((path) => path.endsWith(".js")));
const readers = { ".css": inStyles, ".html": inMarkup, ".js": (text, path) => inScript(path) };

function faultsIn(path) {
  const text = readFileSync(path, "utf8");
  const unreadable = path.endsWith(".js") && syntaxError(text);
  if (unreadable) return [unreadable];
  return readers[extname(path)](text, path)
    .filter(({ feature }) => !isEnhancement(feature, basename(path)))
    .map((use) => ({ ...use, browsers: lacking(use.feature, use) }))
    .filter(({ browsers }) => browsers.length)
    .map(({ line, feature, browsers, hint }) => ({ line, message: `${feature} is not in ${browsers.join(", ")}${hint ? `: ${hint}` : ""}` }));
}

const faults = new Set(paths.flatMap((path) => faultsIn(path).map(({ line, message }) => `${path}:${line}: ${message}`)));
for (const fault of faults) console.log(fault);
if (faults.size) {
  console.log("Do without these, or say in .ci/floor/enhancements.js why play goes on where they are missing.");
  process.exitCode = 1;
}
