// The tab for a text.
import { announce, element } from "../dom.js";
import { Review } from "./review.js";
import { COMPOUNDS, TERMS } from "./rows.js";

const review = new Review();

export const textView = {
  usesModel: true,

  request({ text, list }, model) {
    if (!text) return null;
    const options = model === "default" ? {} : { model };
    if (list === TERMS.name) return { path: "terms", body: { texts: [text], ...options } };
    return { path: "extract", body: { text, ...options } };
  },

  present(reply, { body: { text, texts, model = "default" } }) {
    const list = texts ? TERMS : COMPOUNDS;
    const rows = list.rows(reply, model);
    if (!rows.length) {
      const none = `No ${list.name} were found in this text.`;
      announce(none);
      return [element("p", { class: "empty" }, none)];
    }
    review.show({ text: text ?? texts[0], model, list }, rows);
    return [review.node];
  },
};
