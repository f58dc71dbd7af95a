// Which sense each noun has, in words.
import { element, fill, hint } from "../dom.js";
import { call } from "../service.js";
import { percent } from "../wording.js";

const SYNONYMS = 3;
const lemmaOf = (key) => key.split("%")[0].replaceAll("_", " ");

// A result has only sense keys. Their words come from /disambiguate, after the rest is shown.
export function sensesSection(result) {
  const { modifier, head, modifier_confidence, head_confidence } = result.senses ?? {};
  const title = element("h3", {}, "Senses of the words");
  if (!modifier && !head) return [title, hint("It isn't clear which senses are meant.")];
  const body = {
    dependency: "noun-noun",
    dependent: modifier ? lemmaOf(modifier) : result.modifier,
    head: head ? lemmaOf(head) : result.head,
  };
  const list = element("dl", { class: "senses" });
  const show = (ranked, pending) =>
    fill(
      list,
      row(body.dependent, modifier, modifier_confidence, ranked?.dependent, pending),
      row(body.head, head, head_confidence, ranked?.head, pending),
    );
  show(null, "…");
  call("disambiguate", { body }).then(show, () => show(null, "couldn't be looked up"));
  return [title, list];
}

function row(word, key, confidence, ranked, pending) {
  const sense = ranked?.senses.find((it) => it.key === key);
  const said = sense && [inPlainWords(sense), confidence && aside(` ${percent(confidence)}`)];
  const unsaid = aside(key ? (pending ?? `WordNet's sense ${key}`) : "not clear which sense");
  return [element("dt", {}, word), element("dd", { title: key ?? false }, said || unsaid)];
}

function inPlainWords({ synonyms, kind_of: kind }) {
  const others = synonyms.slice(0, SYNONYMS).join(", ");
  return [kind && `a kind of ${kind}`, others && `also called ${others}`]
    .filter(Boolean)
    .join("; ");
}

function aside(text) {
  return element("span", { class: "hint" }, text);
}
