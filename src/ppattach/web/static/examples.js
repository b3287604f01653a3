// Sentences from the server's index, with the words that matched marked.
import { element, note } from "./dom.js";

export function examples(groups, { lang }) {
  if (!groups.length) return [];
  const caution = note("The marked words stand close together, but may not belong together.");
  return [element("h3", {}, "Examples from your index"), caution, ...groups.map((group) => found(group, lang))];
}

function found({ query, source, sentences }, lang) {
  const title = element("h4", {}, query, " ", element("span", { class: "note" }, `in ${source}`));
  return element("div", { class: "found" }, title, element("ul", { lang }, ...sentences.map(sentence)));
}

function sentence(parts) {
  return element("li", {}, ...parts.map((part, place) => (place % 2 ? element("mark", {}, part) : part)));
}
