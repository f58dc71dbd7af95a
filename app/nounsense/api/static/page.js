// Wires the forms to the service.
import { announce, element, rovingFocus } from "./dom.js";
import { highlightedText } from "./highlights.js";
import { rememberModels } from "./relations.js";
import { percent, resultCard } from "./result.js";
import { call, curlCommand, setKey } from "./service.js";

const byId = (id) => document.getElementById(id);
const withModel = (body) =>
  byId("model").value === "default" ? body : { ...body, model: byId("model").value };

class Panel {
  constructor(id, path, request, present) {
    Object.assign(this, { node: byId(id), path, request, present, body: null, pending: null });
    this.form = this.node.querySelector("form");
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.send();
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this.form.requestSubmit();
      }
    });
    for (const example of this.form.querySelectorAll(".examples button")) {
      example.addEventListener("click", () => {
        for (const field of this.form.querySelectorAll("input, textarea")) {
          field.value = example.dataset[field.id] ?? "";
        }
        this.send();
      });
    }
  }

  async send() {
    this.pending?.abort();
    const { signal } = (this.pending = new AbortController());
    const body = (this.body = withModel(this.request()));
    const [outcome, problem, result] = [".outcome", ".problem", ".result"].map((part) =>
      this.node.querySelector(part),
    );
    outcome.setAttribute("aria-busy", "true");
    showCommand();
    let failure = null;
    const [reply] = await Promise.all([call(this.path, body, signal), modelsLoaded]).catch((error) => {
      failure = error;
      return [];
    });
    if (signal.aborted) return;
    outcome.removeAttribute("aria-busy");
    result.replaceChildren(...(failure ? [] : this.present(reply, body)));
    problem.hidden = !failure;
    problem.textContent = failure?.message ?? "";
    if (failure?.status === 401) askForKey().focus();
    // On a phone the outcome lies below the form, out of sight.
    else if (outcome.getBoundingClientRect().top > innerHeight / 2) outcome.scrollIntoView();
  }

  resend() {
    if (this.body && this.form.checkValidity()) this.send();
  }
}

const panels = [
  new Panel(
    "compound-panel",
    "classify",
    () => {
      const contexts = byId("contexts").value.split("\n").map((it) => it.trim()).filter(Boolean);
      return { compound: byId("compound").value.trim(), ...(contexts.length && { contexts }) };
    },
    (result) => {
      announce(`${result.paraphrase ?? result.compound}: ${result.relation}, ${percent(result.confidence)}`);
      return [resultCard(result)];
    },
  ),
  new Panel(
    "text-panel",
    "extract",
    () => ({ text: byId("text").value }),
    ({ compounds }, { text }) => {
      announce(`Compounds found: ${compounds.length}`);
      return highlightedText(text, compounds);
    },
  ),
];
const shownPanel = () => panels.find((panel) => !panel.node.hidden);

function showCommand() {
  const { path, body } = shownPanel();
  byId("request").hidden = !body;
  byId("curl").textContent = body ? curlCommand(path, body) : "";
  byId("copy").textContent = "Copy";
}

function askForKey() {
  byId("key-form").hidden = false;
  return byId("key");
}

// Resolves to whether the service let the page in.
async function loadModels() {
  try {
    const { models } = await call("models");
    rememberModels(models);
    const option = ({ name, labels }) =>
      element("option", { value: name }, `${name} (${labels.length} relations)`);
    byId("model").replaceChildren(...models.map(option));
  } catch (error) {
    // Any other failure is reported by the first request.
    if (error.status === 401) askForKey();
    return error.status !== 401;
  }
  return true;
}

let modelsLoaded = loadModels();

const tabs = [...document.querySelectorAll("[role=tab]")];
rovingFocus(tabs, (chosen) => {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  showCommand();
});

byId("model").addEventListener("change", () => panels.forEach((panel) => panel.resend()));

byId("key-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  setKey(byId("key").value.trim());
  modelsLoaded = loadModels();
  if (await modelsLoaded) {
    byId("key-form").hidden = true;
    shownPanel().form.elements[0].focus();
    shownPanel().resend();
  } else {
    byId("key-hint").textContent = "The service refused that key. Check it and try again.";
    announce(byId("key-hint").textContent);
  }
});

byId("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(byId("curl").textContent);
    byId("copy").textContent = "Copied";
  } catch {
    // Browsers offer no clipboard to a page that comes over plain HTTP from another machine.
    getSelection().selectAllChildren(byId("curl"));
    byId("copy").textContent = "Selected: copy it now";
  }
  announce(byId("copy").textContent);
});
