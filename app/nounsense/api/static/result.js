// One compound's result: its paraphrase, scores, bracketing and senses.
import { element } from "./dom.js";
import { badge, definition, tinted } from "./relations.js";
import { call } from "./service.js";

const BARS = 6;
const FLAGS = {
  unknown_modifier: "The modifier is a word that the model hardly knows.",
  unknown_head: "The head is a word that the model hardly knows.",
  uncertain: "Check this answer before you rely on it.",
  lexicalised: "This is a set phrase, so don't read it literally.",
  name: "This looks like a name.",
  not_nouns: "These words don't look like nouns.",
  unused_context: "A sentence wasn't used. It needs both nouns, outside other compounds and at most ten words apart.",
};

export function percent(share) {
  return share < 0.005 ? "<1%" : share > 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

export function resultCard(result) {
  const used = result.contexts_used;
  const evidence = used ? `, using ${used} ${used === 1 ? "sentence" : "sentences"}` : "";
  return element(
    "article",
    { class: "card" },
    element("p", { class: "hint" }, result.compound + evidence),
    element("h2", { class: "paraphrase" }, result.paraphrase ?? result.relation),
    element("p", {}, badge(result.relation), " ", definition(result.model, result.relation)),
    result.flags.length && element("ul", { class: "flags" }, ...result.flags.map(flag)),
    element("h3", {}, "Scores"),
    ...scores(result),
    element("h3", {}, "Bracketing"),
    element("p", { class: "bracketing" }, bracketing(result)),
    result.parts?.length && element("ul", { class: "parts" }, ...inner(result).map(part)),
    element("h3", {}, "Senses"),
    senses(result),
  );
}

function flag(name) {
  return element("li", {}, element("code", {}, name), " ", FLAGS[name]);
}

function scores(result) {
  const rows = Object.entries(result.scores)
    .sort((first, second) => second[1] - first[1])
    .map(([relation, share]) => {
      const fill = tinted(element("span"), relation);
      fill.style.width = `${share * 100}%`;
      return element(
        "li",
        { title: definition(result.model, relation) },
        element("span", {}, relation),
        element("span", { class: "bar", "aria-hidden": "true" }, fill),
        element("span", { class: "share" }, percent(share)),
      );
    });
  const list = (items) => element("ul", { class: "scores" }, ...items);
  const more = element("summary", {}, `${rows.length - BARS} more`);
  return [
    list(rows.slice(0, BARS)),
    rows.length > BARS && element("details", {}, more, list(rows.slice(BARS))),
  ];
}

// `parts` lists the sides that are compounds themselves, the modifier's first.
function bracketing(result) {
  const parts = result.parts ?? [];
  const size = (words) => words.split(" ").length;
  const headOnly = parts.length === 1 && size(result.head) > size(result.modifier);
  const [left, right] = headOnly ? [null, parts[0]] : parts;
  const sides = [left ? bracketing(left) : result.modifier, right ? bracketing(right) : result.head];
  const node = element("span", { class: "bracket" }, "[", sides[0], " ", sides[1], "]");
  return tinted(node, result.relation);
}

function inner(result) {
  return (result.parts ?? []).flatMap((it) => [it, ...inner(it)]);
}

function part(result) {
  const words = element("strong", {}, `${result.modifier} ${result.head}`);
  const reading = result.paraphrase ? `: ${result.paraphrase} ` : " ";
  return element("li", {}, words, reading, badge(result.relation, ` ${percent(result.confidence)}`));
}

// /classify gives sense keys. Their synonyms come from /disambiguate, after the rest is shown.
function senses(result) {
  const list = element("dl", { class: "senses" });
  const show = (ranked) =>
    list.replaceChildren(
      ...sense(result.modifier, result.senses?.modifier, ranked?.dependent.senses),
      ...sense(result.head, result.senses?.head, ranked?.head.senses),
    );
  show();
  const pair = { dependency: "noun-noun", head: result.head, dependent: result.modifier };
  call("disambiguate", pair).then(show, () => {});
  const guessed = "No restriction matches this pair, so these are each word's likeliest senses.";
  return element("div", {}, list, !result.senses && element("p", { class: "hint" }, guessed));
}

function sense(word, key, ranked) {
  const found = key ? ranked?.find((it) => it.key === key) : ranked?.[0];
  const synonyms = found?.synonyms.filter((it) => it.toLowerCase() !== word).slice(0, 4);
  const gloss = [found?.kind_of && `a kind of ${found.kind_of}`, synonyms?.length && `also ${synonyms.join(", ")}`];
  const shown = key ?? found?.key;
  const description = shown
    ? [gloss.filter(Boolean).join("; "), " ", element("code", {}, shown)]
    : [ranked ? "not in WordNet" : "\u2013"];
  return [element("dt", {}, word), element("dd", {}, ...description)];
}
