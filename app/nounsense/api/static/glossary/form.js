// The form for one correction.
import {
  catalog,
  modelNamed,
  predicateName,
  relationDefinition,
  relationName,
} from "../catalog.js";
import { button, element, fill, option } from "../dom.js";
import { defined } from "../reading/definitions.js";
import { verdict } from "../reading/verdict.js";

let forms = 0;

// `entry` is what the glossary holds now, if anything. `submit` is given the fields to store.
export function correctionForm(result, entry, submit, cancel) {
  const { model, meaning } = result;
  const id = `correction-${++forms}`;
  const field = (name, label, control, value) => {
    Object.assign(control, { id: `${id}-${name}`, name, value: value ?? "" });
    return [element("label", { for: control.id }, label), control];
  };
  const choice = (name, label, options, value, definitionOf) => {
    const about = element("p", { class: "hint", id: `${id}-${name}-hint` });
    const describe = () => fill(about, defined(definitionOf(select.value) ?? "", result));
    const select = element("select", { change: describe, "aria-describedby": about.id }, options);
    const parts = field(name, label, select, value);
    describe();
    return [parts, about];
  };
  const text = (name, label, maxlength, placeholder) =>
    field(
      name,
      label,
      element("input", { maxlength, placeholder, autocomplete: "off" }),
      entry?.[name],
    );

  const predicates = Object.keys(catalog.predicates).map((it) => [it, predicateName(it)]);
  // An entry may hold another model's relation, which saving must not drop.
  const labels = new Set([...(modelNamed(model)?.labels ?? []), entry?.relation].filter(Boolean));
  const relations = [...labels].map((it) => [it, relationName(model, it)]);
  const meaningField = () =>
    choice(
      "predicate",
      "Meaning",
      sorted(predicates),
      verdict(result).predicate,
      (it) => catalog.predicates[it],
    );
  const relationField = choice(
    "relation",
    "Relation",
    [meaning && option("", "Leave it to the model"), sorted(relations)],
    meaning ? entry?.relation : result.relation,
    (it) => relationDefinition(model, it),
  );
  const onSubmit = (event) => {
    event.preventDefault();
    submit(
      Object.fromEntries(
        [...new FormData(event.target)].map(([name, it]) => [name, it.trim() || null]),
      ),
    );
  };
  return element(
    "form",
    {
      "aria-label": "Correction",
      submit: onSubmit,
      keydown: ({ key }) => key === "Escape" && cancel(),
    },
    meaning ? meaningField() : relationField,
    text("paraphrase", "In other words", 500, "Leave it to the model"),
    meaning && relationField,
    text("note", "Note", 2000, "For yourself"),
    element(
      "p",
      { class: "buttons" },
      element("button", { class: "primary" }, "Save"),
      button("Cancel", cancel),
    ),
  );
}

function sorted(pairs) {
  return pairs
    .sort((first, second) => first[1].localeCompare(second[1]))
    .map((it) => option(...it));
}
