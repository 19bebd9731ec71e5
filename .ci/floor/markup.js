// The elements and attributes that a template uses.

// Django's tags give way to spaces, so that lines keep their numbers.
const blank = (text) => text.replace(/[^\n]/g, " ");

export function inMarkup(template) {
  const text = template.replace(/{%.*?%}|{{.*?}}|{#.*?#}/gs, blank);
  return [...text.matchAll(/<([a-z][a-z\d]*)((?:"[^"]*"|'[^']*'|[^>"'])*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const element = `html.elements.${tag}`;
    const attributes = [...rest.matchAll(/([\w:-]+)(?:=(?:"([^"]*)"|'[^']*'))?/g)].flatMap(([, name, value]) => [
      `${element}.${name}`,
      `${element}.${name}_${value}`,
      `html.global_attributes.${name}`,
    ]);
    return [element, ...attributes].map((feature) => ({ feature, line }));
  });
}
