// The tab for one compound.
import { announce, element } from "../dom.js";
import { call } from "../service.js";
import { readingCard, spoken } from "./card.js";

export const compoundView = {
  usesModel: true,

  request({ compound, sentences = "" }, model) {
    if (!compound) return null;
    const contexts = sentences
      .split("\n")
      .map((it) => it.trim())
      .filter(Boolean);
    const options = { ...(contexts.length && { contexts }), ...(model !== "default" && { model }) };
    return { path: "classify", body: { compound, ...options } };
  },

  // Only an explanation says which sentence wasn't used, and why.
  async load({ path, body }, signal) {
    const result = await call(path, { body, signal });
    if (!result.flags.includes("unused_context")) return result;
    return call(path, { body: { ...body, explain: true }, signal });
  },

  present(result) {
    announce(spoken(result));
    return [element("div", { class: "card" }, readingCard(result))];
  },
};
