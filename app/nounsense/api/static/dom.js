// Building and steering elements.
export const byId = (id) => document.getElementById(id);

// Strings given here become text nodes, so nothing that a user types is ever read as HTML.
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

// Replace a node's children. Lists are flattened, and empty places are skipped.
export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export function button(label, click, attributes = {}) {
  return element("button", { type: "button", click, ...attributes }, label);
}

export function option(value, label) {
  return element("option", { value }, label);
}

export function hint(...children) {
  return element("p", { class: "hint" }, children);
}

export function table(name, headings, body) {
  const heading = (it) => (it instanceof Node ? it : element("th", { scope: "col" }, it));
  const head = element("thead", {}, element("tr", {}, headings.map(heading)));
  return element("table", { "aria-label": name }, head, body);
}

// Tell a screen reader what has just happened.
export function announce(message) {
  byId("status").textContent = message;
}

// The arrow keys, Home and End press another of a group's buttons.
export function arrowKeys(group, back = "ArrowLeft", forth = "ArrowRight") {
  group.addEventListener("keydown", (event) => {
    const items = [...group.querySelectorAll("button:not([hidden])")];
    const place = items.indexOf(event.target);
    const next = { [back]: place - 1, [forth]: place + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || place < 0 || event.altKey || event.metaKey) return;
    event.preventDefault();
    const item = items.at(next % items.length);
    item.focus();
    item.click();
  });
  return group;
}

// Mark the chosen one of a group's buttons, and make it the group's one tab stop.
export function markChosen(items, chosen, attribute = "aria-pressed") {
  for (const item of items) {
    item.setAttribute(attribute, item === chosen);
    item.tabIndex = item === (chosen ?? items[0]) ? 0 : -1;
  }
}
