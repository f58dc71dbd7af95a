// The buttons that take a text's results away.
import { button, element } from "../dom.js";
import { saveFile, saveJson, saveTable } from "../files.js";
import { call } from "../service.js";
import { attempt } from "../toast.js";

const GRAPHS = [
  ["GraphML", "graphml", "graph.graphml"],
  ["Turtle", "turtle", "graph.ttl"],
  ["JSON-LD", "jsonld", "graph.jsonld"],
  ["Neo4j", "neo4j", "graph-neo4j.zip"],
];

// `shown` gives the list, and those of its rows that pass the filters.
export function tableDownloads(shown) {
  const asTable = ({ list, rows }) =>
    saveTable(
      `${list.name}.csv`,
      list.columns,
      rows.map((it) => it.record),
    );
  const asJson = ({ list, rows }) =>
    saveJson(`${list.name}.json`, { [list.name]: rows.flatMap((it) => it.replies) });
  return group(
    "Download these rows",
    button("CSV", () => asTable(shown())),
    button("JSON", () => asJson(shown())),
  );
}

// `asked` gives the text and the model.
export function graphDownloads(asked) {
  const unsure = element("input", { type: "checkbox" });
  const download = async (format, name) => {
    const { text, model } = asked();
    const body = { texts: [text], model, format, unclear: unsure.checked };
    saveFile(name, await call("graph", { body, as: "blob" }));
  };
  return group(
    "Download the whole graph",
    GRAPHS.map(([label, format, name]) =>
      button(label, () => attempt(() => download(format, name))),
    ),
    element("label", { class: "hint" }, unsure, " with unsure links"),
  );
}

function group(name, ...controls) {
  const title = element("span", { class: "hint", "aria-hidden": "true" }, name);
  return element("div", { class: "buttons", role: "group", "aria-label": name }, title, controls);
}
