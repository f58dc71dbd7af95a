// A tab's form, and the answer to what the address asks.
import { amend, go, state } from "./address.js";
import { loadCatalog } from "./catalog.js";
import { byId } from "./dom.js";
import { loadRights } from "./glossary/store.js";
import { Outcome } from "./outcome.js";
import { call } from "./service.js";

export class Panel {
  // A view has `request(asked, model)`, `present(reply, request)` and perhaps `load(request, signal)`.
  constructor(name, view) {
    this.view = { load: ({ path, body }, signal) => call(path, { body, signal }), ...view };
    this.node = byId(`${name}-panel`);
    this.outcome = new Outcome(this.node.querySelector(".outcome"));
    this.fields = [...this.node.querySelectorAll("form input, form textarea")];
    const form = this.node.querySelector("form");
    if (form) this.#listen(form);
  }

  // Give the request whose answer is shown.
  show() {
    for (const field of this.fields) field.value = state.typed[field.id] ?? "";
    const request = this.view.request(state.asked, state.model);
    if (JSON.stringify(request) !== this.shown) {
      this.shown = JSON.stringify(request);
      if (request) this.answered = this.#answer(request);
      else this.outcome.clear();
    }
    return request;
  }

  forget() {
    this.shown = null;
  }

  #answer(request) {
    const load = (signal) =>
      Promise.all([this.view.load(request, signal), loadCatalog(signal), loadRights(signal)]);
    return this.outcome.show(load, ([reply]) => this.view.present(reply, request));
  }

  #listen(form) {
    const values = (of) => Object.fromEntries(this.fields.map((it) => [it.id, of(it)]));
    const typed = () => values((field) => field.value);
    form.addEventListener("input", () => amend({ typed: { ...state.typed, ...typed() } }));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // The entry that is left behind gets back the input that its answer belongs to.
      const asked = typed();
      amend({ typed: { ...state.typed, ...values((field) => state.asked[field.id] ?? "") } });
      this.#ask(asked, event.submitter?.value);
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      form.requestSubmit();
    });
    for (const example of form.querySelectorAll(".examples button")) {
      example.addEventListener("click", () =>
        this.#ask(values((it) => example.dataset[it.id] ?? "")),
      );
    }
  }

  // `list` is the value of the button that was pressed, where a form has several.
  async #ask(values, list = "") {
    this.forget();
    const asked = {
      ...state.asked,
      ...values,
      ...(this.node.querySelector("[name=list]") && { list }),
    };
    const chosen =
      asked.text === state.asked.text && asked.list === state.asked.list ? state.chosen : 0;
    go({ asked, typed: { ...state.typed, ...values }, chosen });
    await this.answered;
    // On a phone the outcome lies below the form, out of sight.
    const { node } = this.outcome;
    const hidden = node.getBoundingClientRect().top > innerHeight * 0.6;
    if (hidden && byId("key-form").hidden) node.scrollIntoView();
  }
}
