import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

function check(files) {
  const folder = mkdtempSync(join(tmpdir(), "floor-"));
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  const command = [fileURLToPath(new URL("check.js", import.meta.url)), ...files.map(([name]) => name)];
  const result = spawnSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
  rmSync(folder, { recursive: true });
  return result;
}

const TOO_NEW = [
  ["css", "a { color: light-dark(red, blue); }", "light-dark"],
  ["css", "a { --ink: red; --ink: light-dark(red, blue); }", "light-dark"],
  ["css", ".a { label { color: red; } }", "nesting"],
  ["css", ".a { @media print { .b, label { color: red; } } }", "nesting"],
  ["css", "a { field-sizing: content; }", "field-sizing"],
  ["css", "a { user-select: none; }", "user-select"],
  ["css", "a { text-wrap: nowrap; }", "text-wrap"],
  ["css", "a { text-decoration: underline dotted; }", "dotted"],
  ["css", "a { width: 2cap; }", "cap"],
  ["css", "a { color: rgb(from red r g b); }", "relative_syntax"],
  ["css", 'a::after { content: "x" / ""; }', "alt_text"],
  ["css", "a:popover-open { color: red; }", "popover-open"],
  ["css", "@starting-style { a { opacity: 0; } }", "starting-style"],
  ["js", "Object.groupBy([], String);", "groupBy"],
  ["js", "Promise.withResolvers();", "withResolvers"],
  ["js", "Response.json({});", "json_static"],
  ["js", "URL.canParse('/');", "canParse"],
  ["js", "new URLSearchParams().size;", "URLSearchParams.size"],
  ["js", "new Map().keys().map(String);", "Iterator.map"],
  ["js", "(anything) => anything.showPopover();", "showPopover"],
  ["js", "const { startViewTransition } = document;", "startViewTransition"],
  ["js", "requestIdleCallback(print);", "requestIdleCallback"],
  ["js", "addEventListener('scrollend', print);", "scrollend"],
  ["js", "document.querySelector(':popover-open');", "popover-open"],
  ["js", "/[a--b]/v;", "not ES2022"],
  ["html", "<div {% if a > b %}popover{% endif %}></div>", "popover"],
  ["html", "<search></search>", "search"],
];

test("each thing that is too new fails the check, and is named with its file and line", () => {
  const { status, stdout } = check(TOO_NEW.map(([kind, text], index) => [`${index}.${kind}`, `\n${text}`]));
  assert.equal(status, 1);
  TOO_NEW.forEach(([kind, , name], index) => assert.match(stdout, new RegExp(`^${index}\\.${kind}:2: .*${name}`, "m")));
});

test("what the floor has passes, as do a prefix, a fallback and a name of our own", () => {
  const { status, stdout, stderr } = check([
    ["a.css", '.a { & label, > b { -webkit-user-select: none; user-select: none; content: "x"; content: "x" / ""; } }'],
    ["a.js", "const ours = { showPopover() {} }; ours.showPopover(); new Set().size; document.forms[0].requestSubmit();"],
    ["b.js", "fetch('/').then((response) => response.json()); (anything) => anything.last;"],
    ["a.html", '<dialog class="popover"></dialog>'],
  ]);
  assert.deepEqual([status, stdout, stderr], [0, "", ""]);
});

test("an enhancement is allowed only in the file that lists it", () => {
  const rule = "textarea { field-sizing: content; }";
  const { stdout } = check([["forms.css", rule], ["other.css", rule]]);
  assert.match(stdout, /^other\.css/);
  assert.doesNotMatch(stdout, /forms\.css/);
});
