// Strings become text nodes, so the user's text is never read as markup.
export function element(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const byId = (id) => document.getElementById(id);

export const note = (...children) => element("p", { class: "note" }, ...children);

export function button(label, action, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.onclick = action;
  return node;
}

export function table(headings, rows) {
  const cells = (tag, row) => element("tr", {}, ...row.map((cell) => element(tag, {}, cell)));
  const head = element("thead", {}, cells("th", headings));
  return element("table", {}, head, element("tbody", {}, ...rows.map((row) => cells("td", row))));
}
