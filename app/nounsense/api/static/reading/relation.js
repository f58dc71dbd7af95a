// The relation that the chosen model gives, and its scores for all the others.
import { relationDefinition, relationName } from "../catalog.js";
import { element, hint } from "../dom.js";
import { percent } from "../wording.js";
import { defined } from "./definitions.js";
import { chip } from "./verdict.js";

export function relationSection(result) {
  const { model, relation, confidence, flags, source } = result;
  const name = relationName(model, relation);
  const corrected = source === "glossary" && confidence === 1;
  const trust = flags.includes("uncertain") ? "unsure" : "likely";
  const scores = Object.entries(result.scores).sort((first, second) => second[1] - first[1]);
  return [
    element("h3", {}, `Relation, by the model “${model}”`),
    element(
      "p",
      { class: "relation" },
      element("strong", {}, name),
      name.toUpperCase() !== relation.toUpperCase() && [" ", element("code", {}, relation)],
      " ",
      chip(corrected ? { trust: "corrected" } : { trust, confidence }),
    ),
    result.meaning && hint(defined(relationDefinition(model, relation), result)),
    element(
      "details",
      { open: !result.meaning && scores.length < 10 },
      element("summary", {}, `Scores of all ${scores.length} relations`),
      element(
        "ul",
        { class: "scores" },
        scores.map((entry) => score(model, ...entry)),
      ),
    ),
  ];
}

function score(model, relation, share) {
  const bar = element("span");
  bar.style.width = `${share * 100}%`;
  return element(
    "li",
    {},
    element("span", {}, relationName(model, relation)),
    element("span", { class: "bar", "aria-hidden": "true" }, bar),
    element("span", { class: "number" }, percent(share)),
    element("span", { class: "hint" }, relationDefinition(model, relation)),
  );
}
