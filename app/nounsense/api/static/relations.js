// Each relation's colour and definition.
import { element } from "./dom.js";

const HUES = new Map(
  Object.entries({ BE: 222, HAVE: 150, IN: 42, AGENT: 345, INSTRUMENT: 275, ABOUT: 188 }),
);
const definitions = new Map();

export function rememberModels(models) {
  for (const model of models) {
    definitions.set(model.name, new Map(Object.entries(model.definitions)));
  }
}

export function definition(model, relation) {
  return definitions.get(model)?.get(relation) ?? "";
}

// Colour never stands alone: a relation's name is always written beside it.
export function tinted(node, relation) {
  const mixed = [...relation].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 359, 7);
  node.style.setProperty("--hue", HUES.get(relation) ?? mixed);
  node.classList.add("tinted");
  return node;
}

export function badge(relation, suffix = "") {
  return tinted(element("span", { class: "badge" }, relation + suffix), relation);
}
