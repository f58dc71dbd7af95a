// One compound's reading: the meaning first, and then what lies behind it.
import { catalog, predicateName, relationDefinition } from "../catalog.js";
import { element, hint } from "../dom.js";
import { corrections } from "../glossary/corrections.js";
import { counted, percent } from "../wording.js";
import { defined } from "./definitions.js";
import { notes } from "./notes.js";
import { partsSection } from "./parts.js";
import { relationSection } from "./relation.js";
import { sensesSection } from "./senses.js";
import { TRUST, chip, inOtherWords, opaque, triple, verdict, withAcronyms } from "./verdict.js";

const PARTLY_YOURS = "Part of this answer comes from your glossary.";

export function readingCard(reply) {
  const result = withAcronyms(reply);
  const { meaning, head, modifier, sentence, contexts_used: used } = result;
  const found = verdict(result);
  const words = inOtherWords(result);
  const linked = !opaque(result) && triple(head, found, modifier);
  const definition = meaning
    ? !opaque(result) && catalog.predicates[meaning.predicate]
    : relationDefinition(result.model, result.relation);
  const headline = [found.trust === "unsure" && element("i", {}, "perhaps "), words ?? linked];
  return element(
    "article",
    { class: `reading ${found.trust}` },
    element("p", { class: "spread" }, element("strong", {}, result.compound), chip(found)),
    element("h2", {}, headline),
    element(
      "div",
      { class: "more" },
      words && (linked || !meaning) && element("p", {}, linked || found.label),
      definition && hint(defined(definition, result)),
      sentence ? quotation(sentence) : used > 0 && hint(`Read with ${counted(used, "sentence")}.`),
      result.variants?.length > 0 && hint(`Also written: ${result.variants.join(", ")}.`),
      notes(result),
      result.source === "glossary" && found.trust !== "corrected" && hint(PARTLY_YOURS),
    ),
    corrections(reply),
    element(
      "div",
      { class: "more" },
      alternatives(result, found.predicate),
      partsSection(reply),
      !opaque(result) && "senses" in result && sensesSection(result),
      result.scores && relationSection(result),
    ),
  );
}

// The card's gist, for a screen reader.
export function spoken(result) {
  const { label, trust } = verdict(result);
  return `${result.compound}: ${inOtherWords(result) ?? label}. ${TRUST[trust]}.`;
}

function quotation(sentence) {
  return element("p", { class: "quotation" }, element("q", {}, sentence));
}

function alternatives(result, shown) {
  const { meaning } = result;
  const others = meaning
    ? [meaning, ...meaning.alternatives].filter((it) => it.predicate !== shown)
    : [];
  const items = others.map(({ predicate, confidence }) =>
    element(
      "li",
      {},
      element("strong", {}, predicateName(predicate)),
      ` ${percent(confidence)}`,
      hint(defined(catalog.predicates[predicate], result)),
    ),
  );
  return items.length > 0 && [element("h3", {}, "May also be true"), element("ul", {}, items)];
}
