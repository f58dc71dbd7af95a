// Strings given here become text nodes, so nothing that a user types is ever read as HTML.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

// Tell a screen reader what has just happened.
export function announce(message) {
  document.getElementById("status").textContent = message;
}

// Give a group one tab stop, and move within it by the arrow keys, Home and End.
export function rovingFocus(items, choose) {
  let current = items[0];
  const move = (item) => {
    current.tabIndex = -1;
    current = item;
    item.tabIndex = 0;
    item.focus();
    choose(item);
  };
  items.forEach((item, place) => {
    item.tabIndex = place ? -1 : 0;
    item.addEventListener("click", () => move(item));
    item.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      move(items.at(next % items.length));
    });
  });
}
