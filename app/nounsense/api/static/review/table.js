// Rows as a table that can be sorted, and chosen from.
import { arrowKeys, button, element, hint, markChosen, table } from "../dom.js";
import { Pages } from "../pages.js";
import { chip, inOtherWords, innerParts, verdict } from "../reading/verdict.js";

const alphabetical = (of) => (first, second) => of(first).localeCompare(of(second));
const sureness = ({ trust, confidence }) =>
  (trust === "unsure" ? 0 : 1) + (confidence ?? (trust === "corrected" ? 2 : 0));
// Each column's order, and the direction that a first click gives.
const COLUMNS = {
  Compound: [alphabetical((row) => row.name), 1],
  Meaning: [alphabetical((row) => row.label), 1],
  "In other words": [alphabetical((row) => inOtherWords(row.result) ?? ""), 1],
  Confidence: [(first, second) => sureness(first) - sureness(second), 1],
  Count: [(first, second) => first.count - second.count, -1],
};

export class ResultTable {
  constructor(choose, resorted) {
    Object.assign(this, { choose, resorted, column: null, direction: 1 });
    this.headings = Object.keys(COLUMNS).map((name) =>
      element(
        "th",
        { scope: "col" },
        button(name, () => this.#sortBy(name)),
      ),
    );
    this.pages = new Pages(
      (row) => this.#line(row),
      () => this.mark(this.chosen),
    );
    arrowKeys(this.pages.body, "ArrowUp", "ArrowDown");
    this.node = element(
      "div",
      { class: "results" },
      table("Results", this.headings, this.pages.body),
      this.pages.footer,
    );
  }

  // Start on another list, whose first column has this heading.
  reset(heading) {
    this.headings[0].firstChild.textContent = heading;
    this.#unsort();
  }

  // Give the rows in the order shown.
  show(rows) {
    const order = (first, second) => this.direction * COLUMNS[this.column][0](first, second);
    this.rows = this.column ? [...rows].sort(order) : rows;
    this.pages.show(this.rows);
    return this.rows;
  }

  mark(row) {
    this.chosen = row;
    const buttons = [...this.pages.body.querySelectorAll("button")];
    markChosen(buttons, buttons[this.rows.indexOf(row)]);
  }

  #unsort() {
    this.column = null;
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
  }

  #sortBy(name) {
    this.direction = name === this.column ? -this.direction : COLUMNS[name][1];
    this.#unsort();
    this.column = name;
    const heading = this.headings[Object.keys(COLUMNS).indexOf(name)];
    heading.setAttribute("aria-sort", this.direction > 0 ? "ascending" : "descending");
    this.resorted();
  }

  #line(row) {
    const { name, label, result, count } = row;
    const shakyPart = innerParts(result).some((part) => verdict(part).trust === "unsure");
    return element(
      "tr",
      { click: () => this.choose(row) },
      element("th", { scope: "row" }, element("button", { type: "button" }, name)),
      element("td", {}, label),
      element("td", { class: "hint" }, inOtherWords(result)),
      element("td", {}, chip(row), shakyPart && hint("a part is unsure")),
      element("td", { class: "number" }, count.toLocaleString("en")),
    );
  }
}
