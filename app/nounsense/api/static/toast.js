// A word on what has just been done, or has failed. It stays until it's dismissed or replaced.
import { button, byId, element, fill } from "./dom.js";
import { askForKey } from "./key.js";
import { ServiceError } from "./service.js";

const NOTICEABLE_MS = 400;
const WAITING = "Waiting for the service…";
let busy = false;

export function toast(message, actionName, action) {
  const close = button("×", () => fill(byId("toast")), { "aria-label": "Dismiss" });
  const act = action && button(actionName, () => attempt(action));
  fill(byId("toast"), element("p", {}, element("span", {}, message), act, close));
}

// Do one piece of work at a time, so that a double click does it once. Report a wait or a failure.
export async function attempt(work) {
  if (busy) return;
  busy = true;
  fill(byId("toast"));
  const said = () => byId("toast").querySelector("span")?.textContent;
  const timer = setTimeout(() => said() || toast(WAITING), NOTICEABLE_MS);
  try {
    await work();
    if (said() === WAITING) fill(byId("toast"));
  } catch (error) {
    toast(error.message, "Try again", work);
    if (error.status === 401) askForKey().focus();
    if (!(error instanceof ServiceError)) throw error;
  } finally {
    clearTimeout(timer);
    busy = false;
  }
}
