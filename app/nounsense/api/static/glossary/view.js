// The tab that lists the user's own entries.
import { link, state } from "../address.js";
import { catalog, predicateName, relationName } from "../catalog.js";
import { button, element, hint, table } from "../dom.js";
import { saveTable } from "../files.js";
import { Pages } from "../pages.js";
import { attempt } from "../toast.js";
import { counted } from "../wording.js";
import { editable, revise } from "./store.js";

const COLUMNS = ["compound", "predicate", "relation", "paraphrase", "note", "ignore"];
const HOW_TO_EDIT = [
  "To correct answers on this page, start the service with ",
  element("code", {}, "nounsense serve --edit"),
  ".",
];

export const glossaryView = {
  request: () => ({ path: "glossary" }),

  present({ entries }) {
    const about = hint(
      editable ? "Confirm or correct a compound on its card, and it appears here." : HOW_TO_EDIT,
    );
    if (!entries.length)
      return [
        element("div", { class: "empty" }, element("p", {}, "Your glossary is empty."), about),
      ];
    const pages = new Pages(row);
    const matching = (words) =>
      entries.filter((it) => COLUMNS.some((name) => it[name]?.toLowerCase?.().includes(words)));
    const search = ({ target }) => pages.show(matching(target.value.trim().toLowerCase()));
    const download = () => saveTable("glossary.csv", COLUMNS, entries);
    pages.show(entries);
    return [
      element(
        "div",
        { class: "card" },
        element("h2", {}, counted(entries.length, "entry", "entries")),
        hint("They overrule the models everywhere, in any spelling. ", !editable && HOW_TO_EDIT),
        element(
          "div",
          { class: "filters" },
          element("input", {
            type: "search",
            "aria-label": "Search",
            placeholder: "Search",
            input: search,
          }),
          button("Download CSV", download),
        ),
        table(
          "Your entries",
          ["Compound", "Your answer", ...(editable ? ["Change"] : [])],
          pages.body,
        ),
        pages.footer,
      ),
    ];
  },
};

function row({ compound, predicate, relation, paraphrase, note, ignore }) {
  const owner = catalog.models.find((model) => model.labels.includes(relation));
  const answers = [
    ignore && "not a term",
    predicate && predicateName(predicate),
    paraphrase && `“${paraphrase}”`,
    relation && `relation: ${relationName(owner?.name, relation)}`,
  ];
  const href = link({ tab: "compound", model: state.model, asked: { compound } });
  const remove = () =>
    attempt(() => revise(compound, null, `Removed “${compound}” from your glossary.`));
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("a", { href }, compound)),
    element("td", {}, answers.filter(Boolean).join(" · "), note && hint(note)),
    editable && element("td", {}, button("Remove", remove, { "aria-label": `Remove ${compound}` })),
  );
}
