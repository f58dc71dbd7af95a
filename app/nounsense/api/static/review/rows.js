// The two lists that a text gives, as rows. A row's `places` are the results that can be chosen,
// `replies` what the service sent for it, and `record` its line in a downloaded table.
import { headword, verdict } from "../reading/verdict.js";

const ANSWER = [
  "modifier",
  "head",
  "predicate",
  "meaning_confidence",
  "paraphrase",
  "relation",
  "flags",
  "source",
];

export const COMPOUNDS = {
  name: "compounds",
  noun: "compound",
  heading: "Compound",
  columns: ["compound", "count", ...ANSWER, "sentence"],
  about: "Choose one to read more. The arrow keys move between them.",
  inPassage: true,

  // One row stands for all the occurrences of a compound that got the same answer.
  rows({ compounds }) {
    const groups = new Map();
    for (const result of compounds) {
      const { label, trust } = verdict(result);
      const same = JSON.stringify([result.modifier, result.head, label, trust]);
      if (!groups.has(same)) groups.set(same, []);
      groups.get(same).push(result);
    }
    return [...groups.values()].map((places) => row(places, places, places.length));
  },
};

export const TERMS = {
  name: "terms",
  noun: "term",
  heading: "Term",
  columns: ["term", "score", "count", "variants", ...ANSWER, "example"],
  about: "Those that belong most to this text, against general English, come first.",

  rows: ({ terms }, model) =>
    terms.map((term, rank) => {
      const asResult = { compound: term.term, sentence: term.example, model, start: rank };
      return row([{ ...term, ...asResult }], [term], term.count);
    }),
};

function row(places, replies, count) {
  const [result] = places;
  const name = headword(result);
  const record = {
    ...result,
    compound: name,
    count,
    predicate: result.meaning?.predicate,
    meaning_confidence: result.meaning?.confidence,
    flags: replies[0].flags.join(" "),
    variants: result.variants?.join("; "),
  };
  return { ...verdict(result), name, count, result, places, replies, record };
}
