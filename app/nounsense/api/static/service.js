// Calls to the service. Paths are relative, so the page also works behind a proxy's prefix.
let key = "";

export function setKey(value) {
  key = value;
}

export class ServiceError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function call(path, body, signal) {
  const headers = {};
  // A header holds bytes, one character for each.
  if (key) headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}`;
  if (body) headers["Content-Type"] = "application/json";
  const options = { method: body ? "POST" : "GET", body: JSON.stringify(body), headers, signal };
  const response = await fetch(path, options).catch(() => {
    throw new ServiceError("The service didn't answer. Check that it's running, and try again.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const unexplained = `The service answered with status ${response.status}. Try again.`;
  throw new ServiceError(reply?.detail ?? unexplained, response.status);
}

// Within single quotes a POSIX shell interprets nothing but the closing quote.
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
// Control characters and direction marks could hide part of a command from its reader.
const INVISIBLE = /[\u007f-\u009f\u200b-\u200f\u2028-\u202e\u2060-\u2069]/g;
const LONGEST_ARGUMENT = 2000;

// The key is named, not shown, so that the command is safe to share.
export function curlCommand(path, body) {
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
