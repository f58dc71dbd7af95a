// The service's errors speak to programmers. These say the same to someone at the page.
export const NO_ANSWER = "The service didn't answer. Check that it's running, and try again.";
export const TOO_SLOW = "The service is taking too long to answer. Try again in a moment.";

const BY_KIND = {
  unauthorized: "This service needs a key. Enter it above.",
  busy: "The service is busy. Try again in a moment.",
  "database-unavailable": "The service can't reach its database. Try again in a moment.",
  "body-too-large": "That is too much to send at once. Try a shorter part.",
  "body-timeout": "The connection was too slow. Try again.",
  "read-only": "The service no longer allows corrections. Start it with “nounsense serve --edit”.",
  "unknown-model": "The service has no model of that name. Choose another above.",
  "unusable-model": "The service can't load that model. Choose another above.",
};
// These follow the first sentence of the service's message, which has the cause.
const REMEDIES = {
  "not-a-compound": "Type two to six nouns, such as “steel knife”.",
  "limit-exceeded compound": "Try it on the Query tab, or on the Text tab.",
  "limit-exceeded phrase": "Try it on the Text tab.",
  "limit-exceeded contexts": "Keep to one sentence on each line, or use the Text tab.",
  "limit-exceeded text": "Paste it in parts.",
  "limit-exceeded texts": "Paste it in parts.",
};

export function explain(status, problem) {
  if (typeof problem?.detail !== "string") {
    return status === 401
      ? BY_KIND.unauthorized
      : `The service failed, with status ${status}. Try again.`;
  }
  const kind = problem.type?.split(":").at(-1);
  const detail = inWords(problem.detail);
  const remedy = REMEDIES[kind] ?? REMEDIES[`${kind} ${problem.field}`];
  return BY_KIND[kind] ?? (remedy ? `${detail.split(/(?<=\.) (?=[A-Z])/)[0]} ${remedy}` : detail);
}

// Name fields as the page does, and curl the quotation marks.
export function inWords(message) {
  return message
    .replace(/^`contexts\/(\d+)`/, (_, place) => `Sentence ${Number(place) + 1}`)
    .replace(/^`contexts`/, "The list")
    .replace(/^`(\w+?)s?(\/\d+)?`/, "The $1")
    .replace(/\bcontexts\b/g, "sentences")
    .replaceAll("`", "")
    .replace(/(?<=^|\s)'([^']+)'(?=[\s.,]|$)/g, "“$1”")
    .replace(/^[a-z]/, (letter) => letter.toUpperCase());
}
