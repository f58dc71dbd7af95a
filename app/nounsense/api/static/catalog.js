// What the service offers: its models, and what their labels mean.
import { state } from "./address.js";
import { byId, fill, option } from "./dom.js";
import { RELATION_NAMES } from "./relation-names.js";
import { call } from "./service.js";
import { counted } from "./wording.js";

export let catalog = null;

export async function loadCatalog(signal) {
  catalog ??= await call("models", { signal });
  showModels();
}

export function showModels() {
  const names = new Map(
    catalog?.models.map((it) => [it.name, counted(it.labels.length, "relation")]),
  );
  const options = [...new Set([...names.keys(), state.model])].map((name) =>
    option(name, names.has(name) ? `${name} (${names.get(name)})` : name),
  );
  fill(byId("model"), options).value = state.model;
}

export function modelNamed(name) {
  return catalog.models.find((it) => it.name === name);
}

export function predicateName(predicate) {
  return predicate === "idiom" ? "set phrase" : predicate.replaceAll("_", " ");
}

export function relationDefinition(model, relation) {
  const definitions = modelNamed(model)?.definitions ?? {};
  return Object.hasOwn(definitions, relation) ? definitions[relation] : "";
}

// A user's own label stays as they wrote it, even if a built-in model has one like it.
export function relationName(model, relation) {
  const own = relationDefinition(model, relation);
  const builtIn = own && ["default", "fine"].some((it) => relationDefinition(it, relation) === own);
  return (builtIn && RELATION_NAMES[relation]) || relation;
}
