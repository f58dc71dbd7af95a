// A result's flags, as sentences.
import { element } from "../dom.js";
import { inWords } from "../messages.js";

// `uncertain` is shown with the relation, which it's about.
const NOTES = {
  unknown_modifier: ({ modifier }) => `The model hardly knows the word “${modifier}”.`,
  unknown_head: ({ head }) => `The model hardly knows the word “${head}”.`,
  unclear: () => "This is only the best guess. Check it before you rely on it.",
  lexicalised: () => "Its words don't add up to its meaning, so don't read it literally.",
  name: () => "This looks like a name, so don't read it literally.",
  not_nouns: () => "These words don't look like nouns, so the answer may mean nothing.",
  not_a_phrase: () => "This doesn't look like a noun phrase, so the answer may mean nothing.",
};

export function notes(result) {
  const flagged = result.flags.map((flag) => NOTES[flag]?.(result));
  const unused = (result.explanation?.contexts ?? [])
    .filter(({ used }) => !used)
    .map(({ text, reason }) => ["Not used: ", element("q", {}, text), " ", asSentence(reason)]);
  const items = [...flagged.filter(Boolean), ...unused].map((note) => element("li", {}, note));
  return items.length > 0 && element("ul", { class: "notes" }, items);
}

function asSentence(reason) {
  return inWords(reason).replace(/\.?$/, ".");
}
