// Calls to the service. Paths are relative, so the page also works behind a proxy's prefix.
import { NO_ANSWER, TOO_SLOW, explain } from "./messages.js";

const PATIENCE_MS = 60_000;
export let key = "";

export function setKey(value) {
  key = value;
}

// Its message is written for the page's reader.
export class ServiceError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// A caller that gives a `signal` lets the user decide how long to wait.
export async function call(
  path,
  { body, method = body ? "POST" : "GET", signal, as = "json" } = {},
) {
  const headers = {};
  // A header holds bytes, one character for each.
  if (key)
    headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}`;
  if (body) headers["Content-Type"] = "application/json";
  signal ??= AbortSignal.timeout(PATIENCE_MS);
  let response;
  try {
    response = await fetch(path, { method, body: JSON.stringify(body), headers, signal });
    if (response.ok) return response.status === 204 ? null : await response[as]();
  } catch {
    throw new ServiceError(signal.aborted ? TOO_SLOW : NO_ANSWER);
  }
  const problem = await response.json().catch(() => null);
  throw new ServiceError(explain(response.status, problem), response.status);
}
