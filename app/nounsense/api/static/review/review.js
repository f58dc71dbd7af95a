// A text's results: the passage, the table and the graph, with one compound chosen in all of them.
import { amend, fitsInLink, state } from "../address.js";
import { element, fill, hint } from "../dom.js";
import { counted } from "../wording.js";
import { graphDownloads, tableDownloads } from "./downloads.js";
import { Filters } from "./filters.js";
import { graphPicture } from "./graph.js";
import { Passage } from "./passage.js";
import { showReading } from "./sheet.js";
import { ResultTable } from "./table.js";

const TOO_LONG = "This text is too long for a link to hold, though Reload and Back keep it.";

export class Review {
  constructor() {
    const choose = (row, place) => this.#choose(row, place);
    this.passage = new Passage(choose);
    this.filters = new Filters(() => this.#refilter());
    this.table = new ResultTable(choose, () => this.#narrow());
    [this.title, this.about, this.graph] = [element("h2"), hint(), element("div")];
    const card = (...parts) => element("div", { class: "card" }, parts);
    const shown = () => ({ list: this.asked.list, rows: this.visible });
    this.graphCard = card(
      element("h2", {}, "As a graph"),
      this.graph,
      graphDownloads(() => this.asked),
    );
    this.node = element(
      "div",
      { class: "review" },
      card(
        this.title,
        this.passage.node,
        this.about,
        this.filters.node,
        this.table.node,
        tableDownloads(shown),
      ),
      this.graphCard,
    );
  }

  show(asked, rows) {
    const { text, list } = asked;
    const sameText = text === this.asked?.text && list === this.asked.list;
    const corrected = sameText && asked.model === this.asked.model;
    const place = sameText ? this.visible.indexOf(this.row) : 0;
    if (!sameText) {
      this.filters.reset();
      this.table.reset(list.heading);
    }
    this.asked = asked;
    this.rows = rows;
    const unsure = rows.filter((row) => row.trust === "unsure").length;
    fill(this.title, counted(rows.length, list.noun), unsure > 0 && `, ${unsure} unsure`);
    fill(this.about, list.about, !fitsInLink() && ` ${TOO_LONG}`);
    this.passage.node.hidden = this.graphCard.hidden = !list.inPassage;
    this.passage.show(text, list.inPassage ? rows : []);
    this.filters.offer(rows);
    this.#narrow();
    // When a correction takes the chosen row out of the list, the next one moves up.
    const isChosen = (it) => it.start === state.chosen;
    const row = (corrected ? this.visible : rows).find((it) => it.places.some(isChosen));
    if (row) this.#choose(row, row.places.find(isChosen));
    else this.#choose(this.visible[Math.max(place, 0)] ?? this.visible.at(-1));
  }

  #narrow() {
    this.visible = this.table.show(this.filters.apply(this.rows));
    this.passage.narrow(this.visible);
    fill(
      this.graph,
      graphPicture(this.visible, (row) => this.#choose(row)),
    );
  }

  #refilter() {
    this.#narrow();
    if (!this.visible.includes(this.row)) this.#choose(this.visible[0]);
  }

  #choose(row, place = row?.places[0]) {
    this.row = row;
    if (place) amend({ chosen: place.start });
    this.table.mark(row);
    this.passage.mark(place);
    showReading(place);
  }
}
