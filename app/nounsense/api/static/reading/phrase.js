// The tab for a search query, a product title or any other noun phrase.
import { catalog, predicateName } from "../catalog.js";
import { announce, element, hint } from "../dom.js";
import { defined } from "./definitions.js";
import { partLine } from "./parts.js";
import { chip, innerParts, triple } from "./verdict.js";

const LIKELY = 0.8; // /parse flags the whole phrase, and leaves each modifier to its confidence
const NOTES = {
  unclear: "This is only the best guess at how the phrase is built.",
  several_heads: "It names several things, and only one of them is shown as its head.",
};

export const phraseView = {
  request: ({ phrase }) => phrase && { path: "parse", body: { phrase } },

  present(reply) {
    const { head, modifiers, flags } = reply;
    const names = flags.includes("unclear")
      ? "Perhaps the thing it names is "
      : "The thing it names is ";
    const gist = hint(
      head ? [names, element("b", {}, head.text), "."] : "This doesn't name a thing.",
    );
    const notes = flags
      .filter((flag) => flag in NOTES)
      .map((flag) => element("li", {}, NOTES[flag]));
    announce(gist.textContent);
    return [
      element(
        "article",
        { class: "card reading" },
        element("h2", { class: "phrase" }, marked(reply)),
        gist,
        notes.length > 0 && element("ul", { class: "notes" }, notes),
        element(
          "ul",
          { class: "modifiers" },
          modifiers.map((it) => line(head?.text ?? "it", it)),
        ),
      ),
    ];
  },
};

function found({ predicate, confidence }) {
  return {
    label: predicateName(predicate),
    confidence,
    trust: confidence < LIKELY ? "unsure" : "likely",
  };
}

function marked({ phrase, head, modifiers }) {
  const characters = Array.from(phrase); // the service counts code points
  const slice = (start, end) => characters.slice(start, end).join("");
  const spans = [head, ...modifiers]
    .filter(Boolean)
    .sort((first, second) => first.start - second.start);
  const parts = spans.map((span, place) => [
    slice(spans[place - 1]?.end ?? 0, span.start),
    element(
      "mark",
      { class: span === head ? "head" : found(span).trust },
      slice(span.start, span.end),
    ),
  ]);
  return [parts, slice(spans.at(-1)?.end ?? 0)];
}

function line(head, modifier) {
  return element(
    "li",
    {},
    element(
      "p",
      { class: "spread" },
      triple(head, found(modifier), modifier.text),
      chip(found(modifier)),
    ),
    hint(defined(catalog.predicates[modifier.predicate], { head, modifier: modifier.text })),
    modifier.parts && element("ul", { class: "parts" }, innerParts(modifier).map(partLine)),
  );
}
