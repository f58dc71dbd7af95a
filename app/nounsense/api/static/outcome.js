// The place where an answer appears, or else the wait for it, or why there is none.
import { button, element, fill } from "./dom.js";
import { askForKey } from "./key.js";
import { ServiceError } from "./service.js";

const NOTICEABLE_MS = 400;
const LONG_MS = 8_000;

export class Outcome {
  // What the node holds at first is shown whenever nothing has been asked.
  constructor(node) {
    this.introduction = [...node.children];
    this.progress = element("div", { class: "progress", role: "status" });
    this.result = element("div", { class: "result" }, this.introduction);
    this.node = fill(node, this.progress, this.result);
  }

  clear() {
    this.#settle(this.introduction);
  }

  // `present` is given what `load` finds, unless a later call has taken over.
  async show(load, present) {
    this.#stop();
    const { signal } = (this.pending = new AbortController());
    const retry = button("Try again", () => this.show(load, present));
    const fail = (message, mayRetry) => {
      const cause = element("p", { role: "alert" }, message);
      this.#settle([element("div", { class: "problem" }, cause, mayRetry && retry)]);
    };
    const cancel = button("Stop", () => fail("You stopped waiting for the answer.", true));
    const say = (...parts) => fill(this.progress, element("p", {}, parts));
    this.result.setAttribute("aria-busy", "true");
    this.timers = [
      setTimeout(say, NOTICEABLE_MS, "Waiting for the service…", cancel),
      setTimeout(say, LONG_MS, "Still waiting. The service may be busy or stuck.", cancel),
    ];
    try {
      const reply = await load(signal);
      if (!signal.aborted) this.#settle(present(reply));
    } catch (error) {
      if (signal.aborted) return;
      fail(error.message, !(error.status < 500));
      if (error.status === 401) askForKey().focus();
      if (!(error instanceof ServiceError)) throw error;
    }
  }

  #stop() {
    this.pending?.abort();
    this.timers?.forEach(clearTimeout);
    fill(this.progress);
    this.result.removeAttribute("aria-busy");
  }

  // A view that is already in place stays there, with its focus and its scrolling.
  #settle(nodes) {
    this.#stop();
    if (nodes[0] !== this.result.firstChild) fill(this.result, nodes);
  }
}
