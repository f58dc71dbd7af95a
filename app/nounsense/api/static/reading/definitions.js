// A label's definition, told of the compound at hand.
import { element } from "../dom.js";

// "The head is like the modifier: balloon sleeve." becomes "foot is like tube, as in “balloon sleeve”."
export function defined(definition, { head, modifier }) {
  const [, rule = definition, examples] = definition.match(/^(.*\bhead\b.*): (.*)\.$/) ?? [];
  const words = { head, modifier };
  const parts = rule
    .split(/\bthe (head|modifier)\b/i)
    .map((part, place) => (place % 2 ? element("b", {}, words[part.toLowerCase()]) : part));
  return [
    parts,
    examples && examples !== `${modifier} ${head}` && `, as in “${examples}”`,
    examples && ".",
  ];
}
