// A small picture of the graph: heads on the left, modifiers on the right, and a line for each link.
// Each link has a row to itself, so no two labels can overlap.
import { element, hint, shape } from "../dom.js";
import { innerParts, opaque, verdict, withAcronyms } from "../reading/verdict.js";
import { counted } from "../wording.js";

const MOST_LINKS = 24;
const ROW = 30;
const [LEFT, RIGHT, WIDTH] = [88, 232, 320];
const [LABEL_LEFT, LABEL_RIGHT] = [118, 202];
const LONGEST_WORD = 14;

export function graphPicture(rows, choose) {
  const all = linksOf(rows);
  if (!all.length) return hint("There are no links to draw.");
  const groups = connected(all.slice(0, MOST_LINKS));
  return [
    element(
      "div",
      { class: "graph" },
      groups.map((links) => drawing(links, choose)),
    ),
    hint(
      "Each link leads from a compound's head to its modifier, and is dashed if it's unsure. ",
      all.length > MOST_LINKS &&
        `These are the commonest ${MOST_LINKS} of ${counted(all.length, "link")}.`,
    ),
  ];
}

function linksOf(rows) {
  const links = new Map();
  for (const row of [...rows].sort((first, second) => second.count - first.count)) {
    for (const result of [row.result, ...innerParts(row.result)].filter((it) => !opaque(it))) {
      const { head, modifier } = withAcronyms(result);
      const { label, trust } = verdict(result);
      const same = JSON.stringify([head, label, modifier]);
      if (!links.has(same)) links.set(same, { head, label, modifier, trust, row });
    }
  }
  return [...links.values()];
}

// Gather the links that share a head or a modifier, the largest group first.
function connected(links) {
  let groups = [];
  for (const link of links) {
    const touches = (group) =>
      group.some((it) => it.head === link.head || it.modifier === link.modifier);
    groups = [...groups.filter((it) => !touches(it)), [...groups.filter(touches).flat(), link]];
  }
  return groups.sort((first, second) => second.length - first.length);
}

function drawing(group, choose) {
  const heads = [...new Set(group.map((link) => link.head))];
  const links = heads.flatMap((head) => group.filter((link) => link.head === head));
  const middle = (place) => (place + 0.5) * ROW;
  // A word stands in the middle one of its own rows, which no other word on its side has.
  const height = (side) => (word) => {
    const places = links.flatMap((link, place) => (link[side] === word ? [place] : []));
    return middle(places[Math.floor((places.length - 1) / 2)]);
  };
  const [headAt, modifierAt] = [height("head"), height("modifier")];
  const edges = links.map(({ head, label, modifier, trust, row }, place) => {
    const [from, y, to] = [headAt(head), middle(place), modifierAt(modifier)];
    const d = `M${LEFT} ${from}${bend(LEFT, from, LABEL_LEFT, y)}H${LABEL_RIGHT}${bend(LABEL_RIGHT, y, RIGHT - 6, to)}`;
    return shape(
      "g",
      { class: `link ${trust}`, click: () => choose(row) },
      shape("path", { d }),
      shape("polygon", {
        points: `${RIGHT},${to} ${RIGHT - 7},${to - 3.5} ${RIGHT - 7},${to + 3.5}`,
      }),
      caption(trust === "unsure" ? `${label}?` : label, WIDTH / 2, y - 5, "middle"),
    );
  });
  const modifiers = [...new Set(links.map((link) => link.modifier))];
  const said = links.map(
    (it) => `${it.head} ${it.label} ${it.modifier}${it.trust === "unsure" ? " (unsure)" : ""}`,
  );
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${links.length * ROW}`, role: "img", "aria-label": said.join("; ") },
    edges,
    heads.map((it) => [
      shape("circle", { cx: LEFT, cy: headAt(it), r: 3 }),
      caption(it, LEFT - 7, headAt(it) + 4, "end"),
    ]),
    modifiers.map((it) => caption(it, RIGHT + 4, modifierAt(it) + 4, "start")),
  );
}

function bend(x, y, toX, toY) {
  const between = (x + toX) / 2;
  return `C${between} ${y} ${between} ${toY} ${toX} ${toY}`;
}

function caption(words, x, y, anchor) {
  const letters = Array.from(words);
  const short =
    letters.length > LONGEST_WORD ? `${letters.slice(0, LONGEST_WORD - 1).join("")}…` : words;
  return shape(
    "text",
    { x, y, "text-anchor": anchor },
    short,
    short !== words && shape("title", {}, words),
  );
}
