// Reading and changing the glossary.
import { call } from "../service.js";
import { toast } from "../toast.js";

export let editable = null;
let changed;

export function onChange(callback) {
  changed = callback;
}

export async function loadRights(signal) {
  editable ??= (await call("glossary?compound=", { signal })).editable;
}

// Give the entry that holds for a compound, in whatever spelling it was stored.
export async function lookUp(compound) {
  const { entries } = await call(`glossary?${new URLSearchParams({ compound })}`);
  return entries[0] ?? null;
}

// Change some of an entry's fields and keep the rest, or with `null` remove it. Offer to undo that.
export async function revise(compound, changes, message) {
  const before = await lookUp(compound);
  const after = changes && { compound, ...before, ...changes };
  if (before || after) await replace(before, after);
  toast(message, "Undo", async () => {
    await replace(after, before);
    toast("Undone.");
    await changed();
  });
  await changed();
}

function replace(old, entry) {
  const path = `glossary/${encodeURIComponent((entry ?? old).compound)}`;
  return call(path, entry ? { method: "PUT", body: entry } : { method: "DELETE" });
}
