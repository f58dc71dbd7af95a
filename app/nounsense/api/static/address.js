// What the page shows, kept in its address and in the browser's history.
// It follows the "#", so the user's text reaches no server's log.
const FIELDS = {
  compound: ["compound", "sentences"],
  phrase: ["phrase"],
  text: ["text", "list"],
  glossary: [],
};
const LONGEST_LINK = 30_000;
// Browsers refuse a flood of changes to the history. Past a burst, each waits for a pause.
const [BURST, BURST_MS, PAUSE_MS] = [20, 10_000, 300];

// `asked` is what was sent, `typed` what the boxes hold now, and `chosen` a compound's offset
// or a term's rank.
export let state = restored();
let listener, unsaved;
let recentSaves = 0;

export function onArrival(callback) {
  listener = callback;
  listener();
}

// Move to a new entry of the history, unless nothing changes.
export function go(changes) {
  save();
  const before = JSON.stringify(state);
  state = { ...state, ...changes };
  if (JSON.stringify(state) !== before) history.pushState(state, "", link(state));
  listener();
}

// Note a change in the present entry.
export function amend(changes) {
  state = { ...state, ...changes };
  clearTimeout(unsaved);
  // Typing leaves room for a choice, which a reload may follow at once.
  if (recentSaves < (changes.typed ? BURST : 3 * BURST)) save();
  else unsaved = setTimeout(save, PAUSE_MS);
}

export function fitsInLink() {
  return link(state) !== `#${state.tab}`;
}

export function link({ tab, model, asked, chosen }) {
  const fields = FIELDS[tab].map((name) => [name, asked[name]]);
  const more = [
    ["model", model !== "default" && model],
    ["chosen", tab === "text" && chosen],
  ];
  const pairs = [...fields, ...more].filter(([, value]) => value);
  const query = String(new URLSearchParams(pairs));
  if (query.length > LONGEST_LINK) return `#${tab}`;
  return asked[tab] ? `#${query}` : `#${tab}${query && `&${query}`}`;
}

function save() {
  clearTimeout(unsaved);
  history.replaceState(state, "", link(state));
  recentSaves += 1;
  setTimeout(() => (recentSaves -= 1), BURST_MS);
}

function restored() {
  if (history.state?.asked) return history.state;
  const query = new URLSearchParams(location.hash.slice(1));
  const tab = Object.keys(FIELDS).find((name) => query.has(name)) ?? "compound";
  const asked = Object.fromEntries(FIELDS[tab].map((name) => [name, query.get(name) ?? ""]));
  const chosen = Number(query.get("chosen")) || 0;
  return { tab, model: query.get("model") || "default", asked, typed: asked, chosen };
}

addEventListener("popstate", () => {
  clearTimeout(unsaved);
  state = restored();
  listener();
});
