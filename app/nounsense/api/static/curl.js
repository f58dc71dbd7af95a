// The shown request as a command to copy.
import { announce, byId } from "./dom.js";
import { key } from "./service.js";

// Within single quotes a POSIX shell interprets nothing but the closing quote.
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
// Control characters and direction marks could hide part of a command from its reader.
const INVISIBLE = /[\u007f-\u009f\u200b-\u200f\u2028-\u202e\u2060-\u2069]/g;
const LONGEST_ARGUMENT = 2000;

export function showCommand(request) {
  byId("request").hidden = !request?.body;
  byId("curl").textContent = request?.body ? command(request) : "";
  byId("copy").textContent = "Copy";
}

// The key is named, not shown, so that the command is safe to share.
function command({ path, body }) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = JSON.stringify(body).replace(INVISIBLE, escaped);
  return [
    `curl -sS ${quoted(new URL(path, document.baseURI).href)}`,
    "-H 'Content-Type: application/json'",
    key && '-H "Authorization: Bearer $NOUNSENSE_API_KEY"',
    json.length > LONGEST_ARGUMENT
      ? `--data-binary @- <<'JSON'\n${json}\nJSON`
      : `-d ${quoted(json)}`,
  ]
    .filter(Boolean)
    .join(" \\\n  ");
}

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
