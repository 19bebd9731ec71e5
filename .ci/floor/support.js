// The oldest browsers that we serve, and what MDN's data says that they lack.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari_ios: 16.5, safari: 16.5, chrome_android: 112, chrome: 112, firefox: 121 };

const version = (text) => parseFloat(String(text).replace("≤", ""));

export const find = (feature) => feature.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);

// The browsers at the floor without a feature. `prefixes` are those that it is also written with.
export function lacking(feature, { prefixes = [], whole = false } = {}) {
  const support = find(feature)?.__compat?.support;
  if (!support) return [];
  const serves = (floor) => (way) =>
    version(way.version_added) <= floor &&
    !(version(way.version_removed) <= floor) &&
    !way.flags &&
    !way.alternative_name &&
    !(whole && way.partial_implementation) &&
    (!way.prefix || prefixes.includes(way.prefix));
  return Object.entries(FLOOR)
    .filter(([browser, floor]) => ![support[browser] ?? []].flat().some(serves(floor)))
    .map(([browser, floor]) => `${data.browsers[browser].name} ${floor}`);
}

// Every feature below one, by its own name.
export function byName(root, found = new Map()) {
  for (const key of Object.keys(find(root)).filter((key) => key !== "__compat")) {
    found.set(key, [...(found.get(key) ?? []), `${root}.${key}`]);
    byName(`${root}.${key}`, found);
  }
  return found;
}

// Where a name could mean several features, it is too new only if each of them is.
export const ifAllLack = (features = []) => (features.every((feature) => lacking(feature).length) ? features.slice(0, 1) : []);
