// Shows the tab that the address names.
import { go, onArrival, state } from "./address.js";
import { loadCatalog, showModels } from "./catalog.js";
import { showCommand } from "./curl.js";
import { arrowKeys, byId, markChosen } from "./dom.js";
import { glossaryView } from "./glossary/view.js";
import { onChange } from "./glossary/store.js";
import { askForKey, onKey } from "./key.js";
import { Panel } from "./panel.js";
import { compoundView } from "./reading/compound.js";
import { phraseView } from "./reading/phrase.js";
import { textView } from "./review/view.js";

const views = {
  compound: compoundView,
  phrase: phraseView,
  text: textView,
  glossary: glossaryView,
};
const panels = new Map(Object.entries(views).map(([name, view]) => [name, new Panel(name, view)]));
const tabs = [...panels.keys()].map((name) => byId(`${name}-tab`));

function show() {
  markChosen(tabs, byId(`${state.tab}-tab`), "aria-selected");
  for (const [name, panel] of panels) panel.node.hidden = name !== state.tab;
  byId("model").parentNode.hidden = !views[state.tab].usesModel;
  showModels();
  showCommand(panels.get(state.tab).show());
  const subject = state.asked[state.tab]?.trim().slice(0, 60) || "What a noun compound means";
  document.title = `${subject} · nounsense`;
}

function askAgain() {
  panels.forEach((panel) => panel.forget());
  show();
  return panels.get(state.tab).answered;
}

// Any other failure is reported with the first answer.
const start = () => loadCatalog().catch(({ status }) => status === 401 && askForKey());

arrowKeys(byId("tabs"));
for (const name of panels.keys())
  byId(`${name}-tab`).addEventListener("click", () => go({ tab: name }));
byId("model").addEventListener("change", ({ target }) => go({ model: target.value }));
onKey(() => {
  start();
  askAgain();
  (panels.get(state.tab).fields[0] ?? byId(`${state.tab}-tab`)).focus();
});
onChange(askAgain);
onArrival(show);
start();
