// The view in the address bar. It is kept after the #, which a browser sends to no server.
const REQUEST = ["lang", "model", "method", "text"];

export const current = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function link(view) {
  const given = Object.entries(view).filter(([, value]) => value !== undefined);
  return new URL(`#${new URLSearchParams(given)}`, location.href).href;
}

// Another request is a step that Back undoes. Another selection is not, and nor is a draft.
export function record(view) {
  const before = current();
  const isSame = REQUEST.every((name) => before[name] === view[name]);
  if (isSame || !before.text) replace(view);
  else history.pushState(null, "", link(view));
}

export function replace(view) {
  if (link(view) !== location.href) history.replaceState(null, "", link(view));
}
