// The reading view: the count, the filter, and selecting a phrase by pointer or by key.
import { byId } from "./dom.js";
import * as panel from "./panel.js";
import * as prose from "./prose.js";
import { counted, number } from "./wording.js";

const [results, only] = ["results", "only"].map(byId);
const steppers = document.querySelectorAll("[data-step]");
const STEPS = { n: 1, p: -1 };
const ARROWS = { ArrowRight: 1, ArrowLeft: -1 };
let onChange = null;
let selected = null;
export let article = null;

// What a link needs, besides the request, to bring this view back.
export const state = () => ({ phrase: selected?.number, only: article && only.checked ? "doubtful" : undefined });

export function show(shown, view) {
  article = shown;
  prose.draw(article);
  const hasDoubt = article.doubtful.length > 0;
  byId("count").textContent = summary();
  byId("invitation").hidden = byId("downloads").hidden = !article.phrases.length;
  for (const control of [only, ...steppers]) control.disabled = !hasDoubt;
  only.checked = hasDoubt && view.only === "doubtful";
  results.hidden = false;
  select(article.phrases[view.phrase] ?? null);
}

export function clear() {
  article = selected = null;
  results.hidden = true;
  prose.clear();
  panel.close();
}

export const reveal = () => selected && panel.reveal(prose.nodeOf(selected));

export function summary() {
  const { phrases, doubtful } = article;
  if (!phrases.length) return "No phrases found";
  const undecided = doubtful.filter(({ decided }) => !decided).length;
  const hasProbabilities = phrases.some(({ confidence }) => confidence !== null);
  return [
    counted(phrases.length, "phrase"),
    hasProbabilities && `${number(doubtful.length - undecided)} doubtful`,
    (undecided || !hasProbabilities) && `${number(undecided)} undecided`,
  ].filter(Boolean).join(", ");
}

const offered = () => (only.checked ? article.doubtful : article.phrases);

function select(phrase) {
  selected = offered().includes(phrase) ? phrase : null;
  results.classList.toggle("filtered", only.checked);
  prose.offer(offered(), selected);
  prose.point(selected);
  if (selected) panel.open(article, selected);
  else panel.close();
  onChange();
}

function choose(phrase) {
  if (!offered().includes(phrase)) return;
  select(phrase);
  panel.avoid(prose.nodeOf(phrase));
}

function step(list, from, direction) {
  if (!list.length) return;
  select(article.neighbour(list, from, direction));
  reveal();
}

function deselect() {
  if (panel.hasFocus()) focus();
  select(null);
}

const focus = () => selected?.node?.focus({ preventScroll: true });

function onKey(event) {
  const { key, target } = event;
  const isTyping = target.matches("textarea, select, input[readonly]");
  if (!article || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = prose.phraseAt(target);
  if (key === "Escape") deselect();
  else if (key.toLowerCase() in STEPS) step(article.doubtful, selected ?? focused, STEPS[key.toLowerCase()]);
  else if (focused && key in ARROWS && !event.shiftKey) step(offered(), focused, ARROWS[key]);
  else if (focused && (key === "Enter" || key === " ")) choose(focused);
  else return;
  event.preventDefault();
  focus();
}

export function start(listener) {
  onChange = listener;
  byId("prose").onclick = ({ target }) => choose(prose.phraseAt(target));
  byId("close").onclick = deselect;
  only.onchange = () => select(selected);
  for (const node of steppers) node.onclick = () => step(article.doubtful, selected, Number(node.dataset.step));
  document.onkeydown = onKey;
}
