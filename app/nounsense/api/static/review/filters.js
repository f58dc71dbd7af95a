// The search box and the menus that narrow a list of rows.
import { element, fill, option } from "../dom.js";
import { TRUST } from "../reading/verdict.js";

export class Filters {
  constructor(changed) {
    this.search = element("input", {
      type: "search",
      "aria-label": "Search",
      placeholder: "Search",
      input: changed,
    });
    this.label = element("select", { "aria-label": "Meaning to show", change: changed });
    this.trust = element("select", { "aria-label": "Confidence to show", change: changed });
    this.node = element("div", { class: "filters" }, this.search, this.label, this.trust);
  }

  reset() {
    this.search.value = this.label.value = this.trust.value = "";
  }

  // A level of trust stays chosen when its last row goes, since that is how a review ends.
  offer(rows) {
    const tally = (name) =>
      rows.reduce((all, row) => all.set(row[name], (all.get(row[name]) ?? 0) + 1), new Map());
    const [labels, levels] = [tally("label"), tally("trust")];
    const commonest = [...labels].sort((first, second) => second[1] - first[1]);
    const offered = Object.keys(TRUST).filter((it) => levels.has(it) || it === this.trust.value);
    refill(
      this.label,
      "Any meaning",
      commonest.map(([it, count]) => option(it, `${it} (${count})`)),
    );
    refill(
      this.trust,
      "Any confidence",
      offered.map((it) => option(it, `${TRUST[it]} (${levels.get(it) ?? 0})`)),
    );
  }

  apply(rows) {
    const words = this.search.value.toLowerCase().split(/\s+/);
    const matches = ({ name, label, result, places }) => {
      const text = [name, label, result.paraphrase, ...places.map((it) => it.compound)]
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const has = (select, value) => !select.value || select.value === value;
    return rows.filter(
      (row) => has(this.label, row.label) && has(this.trust, row.trust) && matches(row),
    );
  }
}

function refill(select, any, options) {
  const { value } = select;
  fill(select, option("", any), options).value = options.some((it) => it.value === value)
    ? value
    : "";
}
