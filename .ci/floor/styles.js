// The features that a style sheet uses.
import postcss from "postcss";
import selectors from "postcss-selector-parser";
import values from "postcss-value-parser";
import { byName, ifAllLack } from "./support.js";

const TYPES = byName("css.types");
const UNITS = ["length", "angle", "resolution", "time"];

function inValue({ prop, value }) {
  const features = [];
  values(value).walk((node) => {
    const unit = node.type === "word" && values.unit(node.value)?.unit;
    if (unit) features.push(...UNITS.map((kind) => `css.types.${kind}.${unit}`));
    else if (node.type === "word") features.push(`css.properties.${prop}.${node.value}`);
    else if (node.type === "div" && node.value === "/" && prop === "content") features.push("css.properties.content.alt_text");
    else if (node.type === "function") {
      features.push(`css.properties.${prop}.${node.value}`, ...ifAllLack(TYPES.get(node.value)));
      if (node.nodes[0]?.value === "from") features.push(`css.types.color.${node.value}.relative_syntax`);
    }
  });
  return features;
}

function inDeclaration(declaration) {
  const { prop, parent } = declaration;
  const siblings = parent.nodes.filter(({ type }) => type === "decl");
  const prefixes = ["-webkit-", "-moz-"].filter((prefix) => siblings.some((other) => other.prop === prefix + prop));
  // A browser that can't read a value keeps the one before it. With var(), it finds out too late.
  const hasFallback = !prop.startsWith("--") && !declaration.value.includes("var(") && declaration.prev()?.prop === prop;
  const features = [`css.properties.${prop}`, ...(hasFallback || prefixes.length ? [] : inValue(declaration))];
  return features.map((feature) => ({ feature, prefixes }));
}

const isNested = ({ parent }) => Boolean(parent) && (parent.type === "rule" || isNested(parent));

function inRule(rule) {
  const uses = [];
  const list = selectors().astSync(rule.selector);
  list.walkPseudos(({ value }) => {
    // A prefixed one is meant for its own engine.
    if (!value.startsWith("::-")) uses.push({ feature: `css.selectors.${value.replace(/^:+/, "")}` });
  });
  if (isNested(rule)) {
    const whole = list.some(({ first }) => first.type === "tag");
    uses.push({ feature: "css.selectors.nesting", whole, hint: "start the rule with &" });
  }
  return uses;
}

function inAtRule({ name, params }) {
  const words = params.match(/[a-z][a-z-]+/g) ?? [];
  return [name, ...words.map((word) => `${name}.${word}`)].map((key) => ({ feature: `css.at-rules.${key}` }));
}

export function inStyles(text) {
  const readers = { decl: inDeclaration, rule: inRule, atrule: inAtRule, comment: () => [] };
  const uses = [];
  postcss.parse(text).walk((node) => {
    uses.push(...readers[node.type](node).map((use) => ({ ...use, line: node.source.start.line })));
  });
  return uses;
}
