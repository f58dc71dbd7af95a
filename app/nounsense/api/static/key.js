// The form for a service that needs a key. It closes only once the service has accepted one.
import { byId } from "./dom.js";
import { call, setKey } from "./service.js";

export function askForKey() {
  byId("key-form").hidden = false;
  return byId("key");
}

export function onKey(accepted) {
  const say = (message) => (byId("key-hint").textContent = message);
  const usual = byId("key-hint").textContent;
  byId("key-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    setKey(byId("key").value.trim());
    say("Checking the key…");
    try {
      await call("models");
    } catch ({ status, message }) {
      setKey("");
      const refused = "The service refused that key. Check it and try again.";
      return say(status === 401 ? refused : `The key couldn't be checked. ${message}`);
    }
    say(usual);
    byId("key-form").hidden = true;
    accepted();
  });
}
