// The compounds inside a longer one, each with its own meaning and its own doubt.
import { link } from "../address.js";
import { element } from "../dom.js";
import { notes } from "./notes.js";
import { chip, inOtherWords, innerParts, triple, verdict } from "./verdict.js";

const letters = (text) => text.replace(/[\s-]/g, "");

export function partsSection(result) {
  if (!result.parts?.length) return null;
  const brackets = bracketing(result); // a coordination has none inside it
  return [
    element("h3", {}, "Inside it"),
    brackets.children.length > 0 && element("p", {}, brackets),
    element("ul", { class: "parts" }, innerParts(result).map(partLine)),
  ];
}

function bracketing(result) {
  const side = (words) => {
    const inner = result.parts?.find((it) => letters(it.modifier + it.head) === letters(words));
    return inner ? bracketing(inner) : words;
  };
  return element("span", { class: "bracket" }, side(result.modifier), " ", side(result.head));
}

export function partLine(result) {
  const { modifier, head, model } = result;
  const compound = `${modifier} ${head}`;
  const found = verdict(result);
  return element(
    "li",
    {},
    element("a", { href: link({ tab: "compound", model, asked: { compound } }) }, compound),
    ": ",
    inOtherWords(result) ?? triple(head, found, modifier),
    " ",
    chip(found),
    // The sentences were chosen for the whole compound, so it's no news that a part can't use one.
    notes({ ...result, explanation: null }),
  );
}
