// The buttons that confirm, correct or ignore a compound, on a service that allows edits.
import { button, element, fill } from "../dom.js";
import { headword, verdict } from "../reading/verdict.js";
import { attempt } from "../toast.js";
import { correctionForm } from "./form.js";
import { editable, lookUp, revise } from "./store.js";

export function corrections(result) {
  if (!editable) return null;
  const compound = headword(result);
  const { predicate, label, trust } = verdict(result);
  const node = element("div", { class: "corrections" });

  // The card is drawn anew, so the focus moves to the like button of the next one.
  async function save(action, changes, message) {
    await revise(compound, changes, message);
    const shown = document.querySelector(".panel:not([hidden]) .corrections");
    const next = shown?.querySelector(`[name=${action}]`) ?? shown?.querySelector("button");
    next?.focus({ preventScroll: true });
  }

  async function open() {
    const submit = (changes) => attempt(() => save("correct", changes, `Corrected “${compound}”.`));
    const cancel = () => fill(node, buttons).querySelector("[name=correct]").focus();
    const form = correctionForm(result, await lookUp(compound), submit, cancel);
    fill(node, form).querySelector("select").focus();
  }

  const saving = (name, text, changes, message) =>
    button(text, () => attempt(() => save(name, changes, message)), { name });
  const right = predicate ? { predicate } : { relation: result.relation };
  const buttons = [
    trust !== "corrected" &&
      saving("confirm", "That's right", right, `Confirmed “${compound}”: ${label}.`),
    button("Correct…", () => attempt(open), { name: "correct" }),
    saving("ignore", "Not a term", { ignore: true }, `“${compound}” will be left out of texts.`),
    result.source === "glossary" &&
      saving("remove", "Remove entry", null, `Removed “${compound}” from your glossary.`),
  ];
  return fill(node, buttons);
}
