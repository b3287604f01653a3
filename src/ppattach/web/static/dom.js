// Strings become text nodes, so the user's text is never read as markup.
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function table(headings, rows) {
  const cells = (tag, row) => element("tr", {}, ...row.map((cell) => element(tag, {}, cell)));
  const head = element("thead", {}, cells("th", headings));
  const body = element("tbody", {}, ...rows.map((row) => cells("td", row)));
  return element("div", { class: "scroll" }, element("table", {}, head, body));
}

export const percent = (share) => `${Math.round(100 * share)}%`;
