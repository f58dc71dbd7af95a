// A text with its compounds highlighted. A doubtful one is dashed, and has a question mark.
import { arrowKeys, element, fill, markChosen } from "../dom.js";

export class Passage {
  constructor(choose) {
    this.choose = choose;
    this.node = arrowKeys(
      element("div", { class: "passage", role: "group", "aria-label": "The text" }),
    );
  }

  show(text, rows) {
    // The service counts code points, where a JavaScript string counts an emoji as two.
    const characters = Array.from(text);
    const slice = (start, end) => characters.slice(start, end).join("");
    const places = rows.flatMap((row) => row.places.map((place) => ({ row, place })));
    const parts = [];
    let done = 0;
    this.marks = [];
    for (const { row, place } of places.sort(
      (first, second) => first.place.start - second.place.start,
    )) {
      if (place.start < done) continue;
      const label = row.trust === "unsure" ? `${row.label}?` : row.label;
      const attributes = {
        type: "button",
        class: row.trust,
        "data-label": label,
        click: () => this.choose(row, place),
      };
      const node = element("button", attributes, slice(place.start, place.end));
      parts.push(slice(done, place.start), node);
      this.marks.push({ node, row, place });
      done = place.end;
    }
    const { scrollTop } = this.node;
    fill(this.node, parts, slice(done)).scrollTop = scrollTop;
  }

  narrow(rows) {
    const kept = new Set(rows);
    for (const { node, row } of this.marks) node.classList.toggle("filtered", !kept.has(row));
  }

  // Only the passage scrolls to the chosen one, so that the reader keeps their place in the table.
  mark(place) {
    const chosen = this.marks.find((it) => it.place === place)?.node;
    markChosen(
      this.marks.map((it) => it.node),
      chosen,
    );
    const { scrollTop, clientHeight } = this.node;
    const top = chosen?.offsetTop;
    if (top < scrollTop || top + chosen?.offsetHeight > scrollTop + clientHeight) {
      this.node.scrollTop = top - clientHeight / 3;
    }
  }
}
