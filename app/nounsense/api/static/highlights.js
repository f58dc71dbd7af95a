// A text with its compounds highlighted by relation. Choosing one shows its result.
import { element, rovingFocus } from "./dom.js";
import { badge, tinted } from "./relations.js";
import { resultCard } from "./result.js";

export function highlightedText(text, compounds) {
  if (!compounds.length) {
    return [element("p", { class: "empty" }, "No noun compounds were found in this text.")];
  }
  // The service counts code points, where a JavaScript string counts an emoji as two.
  const characters = Array.from(text);
  const slice = (start, end) => characters.slice(start, end).join("");
  const passage = element("div", { class: "passage", role: "group", "aria-label": "The text" });
  const marks = new Map();
  const counts = new Map();
  let done = 0;
  for (const compound of compounds) {
    const { start, end, relation } = compound;
    if (start < done) continue;
    const attributes = { type: "button", "data-relation": relation, "aria-pressed": "false" };
    const mark = tinted(element("button", attributes, slice(start, end)), relation);
    passage.append(slice(done, start), mark);
    marks.set(mark, compound);
    counts.set(relation, (counts.get(relation) ?? 0) + 1);
    done = end;
  }
  passage.append(slice(done));

  const detail = element("div");
  let chosen;
  const choose = (mark) => {
    chosen?.setAttribute("aria-pressed", "false");
    chosen = mark;
    mark.setAttribute("aria-pressed", "true");
    detail.replaceChildren(resultCard(marks.get(mark)));
  };
  rovingFocus([...marks.keys()], choose);
  choose(marks.keys().next().value);

  const legend = [...counts]
    .sort((first, second) => second[1] - first[1])
    .map(([relation, count]) => element("li", {}, badge(relation, ` ${count}`)));
  const card = element(
    "div",
    { class: "card" },
    element("ul", { class: "legend", "aria-label": "Relations found" }, ...legend),
    passage,
    element("p", { class: "hint" }, "Choose a compound to see more. The arrow keys move between them."),
  );
  return [card, detail];
}
