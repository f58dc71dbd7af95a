// Where the chosen compound's reading stays in view: beside the results, or on a phone over their foot.
import { announce, byId, fill } from "../dom.js";
import { readingCard, spoken } from "../reading/card.js";

const [sheet, toggle] = [byId("chosen"), byId("chosen-toggle")];
let shown;

export function showReading(result) {
  if (result === shown) return;
  shown = result;
  sheet.hidden = !result;
  fill(byId("chosen-reading"), result && readingCard(result));
  if (result) announce(spoken(result));
}

toggle.addEventListener("click", () => {
  const open = sheet.classList.toggle("open");
  toggle.setAttribute("aria-expanded", open);
  toggle.textContent = open ? "Show less" : "Show more";
});
