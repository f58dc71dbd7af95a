// What a result comes to, and how far to trust it. Colour shows that trust, and never a label.
import { predicateName, relationName } from "../catalog.js";
import { element } from "../dom.js";
import { percent } from "../wording.js";

export const TRUST = { likely: "Likely", unsure: "Unsure", corrected: "In your glossary" };
const OPAQUE = { idiom: "a set phrase", named: "a name" };

// A model with the user's own labels gives no meaning, so its relation stands in.
export function verdict(result) {
  const { meaning, flags, source } = result;
  const { confidence } = meaning ?? result; // a term has none for its relation
  const predicate = meaning && (opaque(result) ?? meaning.predicate);
  const label = meaning ? predicateName(predicate) : relationName(result.model, result.relation);
  if (source === "glossary" && (confidence ?? 1) === 1)
    return { predicate, label, trust: "corrected" };
  const notNouns = flags.includes("not_nouns") || flags.includes("not_a_phrase");
  return {
    predicate,
    label,
    trust: notNouns || flags.includes(meaning ? "unclear" : "uncertain") ? "unsure" : "likely",
    confidence: notNouns || (meaning && predicate !== meaning.predicate) ? null : confidence,
  };
}

// The predicate that a flag stands for, if the result can't be read as head, label, modifier.
export function opaque({ meaning, flags }) {
  if (flags.includes("name")) return "named";
  return flags.includes("lexicalised") || meaning?.predicate === "idiom" ? "idiom" : null;
}

// The paraphrase, or the reason why the compound can have none.
export function inOtherWords(result) {
  const reason = OPAQUE[opaque(result)];
  return result.source === "glossary"
    ? (result.paraphrase ?? reason)
    : (reason ?? result.paraphrase);
}

// The form that stands for all of a compound's spellings.
export function headword({ term, compound, modifier, head }) {
  if (term) return term;
  const lemmas = `${modifier} ${head}`;
  const plain = [lemmas, modifier + head].find((it) => it === compound.toLowerCase());
  if (plain) return /\p{Lu}\p{Lu}/u.test(compound) ? compound : plain;
  return /[\s-]/.test(compound) ? lemmas : modifier + head;
}

// Lemmas are in lower case. Give a result whose acronyms have their capitals back.
export function withAcronyms(result) {
  const typed = result.compound.match(/\p{Ll}/u)
    ? result.compound.match(/\p{Lu}[\p{Lu}\d]+/gu)
    : null;
  const cased = (word) => (typed?.includes(word.toUpperCase()) ? word.toUpperCase() : word);
  const [modifier, head] = [result.modifier, result.head].map((it) =>
    it.split(" ").map(cased).join(" "),
  );
  return { ...result, modifier, head };
}

export function chip({ trust, confidence }) {
  return element(
    "span",
    { class: `chip ${trust}` },
    TRUST[trust],
    confidence && ` ${percent(confidence)}`,
  );
}

export function triple(head, { label, trust }, modifier) {
  const word = (text) => element("span", { class: "word" }, text);
  const arrow = element("span", { class: "arrow" }, label, trust === "unsure" && "?");
  return element("span", { class: `triple ${trust}` }, word(head), " ", arrow, " ", word(modifier));
}

export function innerParts(result) {
  return (result.parts ?? []).flatMap((part) => [part, ...innerParts(part)]);
}
