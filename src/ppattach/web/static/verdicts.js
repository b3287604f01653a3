// What every method says, grouped by the head that it picks, and the working of one of them.
import { button, element, note, table } from "./dom.js";
import { METHODS } from "./methods.js";
import { asSentence, counted, number, score } from "./wording.js";

const BEST = 2; // candidates whose counts are shown unasked
const KINDS = {
  phrase: "words as written",
  parsed: "parsed relations",
  "single-verb": "sentences with one verb",
  "co-occurrence": "all sentences",
  english: "English relations",
};

export function verdicts(all, { method, lang }) {
  const working = element("div", { class: "working" });
  const chips = new Map(all.map((verdict) => [verdict, chip(verdict, () => open(verdict))]));

  function open(verdict) {
    for (const [other, node] of chips) node.ariaPressed = String(other === verdict);
    working.replaceChildren(...explanation(verdict));
  }

  const rows = groups(all).flatMap((group) => [
    outcome(group[0], lang),
    element("dd", {}, ...group.map((verdict) => chips.get(verdict))),
  ]);
  open(all.find(({ name }) => name === method));
  const failure = all.find(({ error }) => error);
  return [
    element("h3", {}, "What each method says ", element("span", { class: "note" }, "Select one to see why.")),
    element("dl", { class: "verdicts" }, ...rows),
    failure ? element("p", { class: "message error", role: "alert" }, asSentence(failure.error)) : "",
    working,
  ];
}

function groups(all) {
  const withHeads = Map.groupBy(all.filter(({ head }) => head), ({ head }) => head.start);
  const without = Map.groupBy(all.filter(({ head }) => !head), ({ error }) => Boolean(error));
  return [...withHeads.values(), ...without.values()];
}

function outcome({ head, error }, lang) {
  if (head) return element("dt", { lang }, head.text);
  return element("dt", { class: "none" }, error ? "failed" : "undecided");
}

function chip({ name, confidence }, action) {
  return button(Number.isInteger(confidence) ? `${name} ${confidence}%` : name, action, { class: "verdict" });
}

function explanation({ name, method, head, reason, error, candidates = [] }) {
  const parts = [element("p", {}, element("b", {}, name), ". ", METHODS[name].about)];
  if (error) return [...parts, note("It has no verdict, as its counts did not arrive.")];
  if (method !== name) parts.push(element("p", {}, `A rule decided in its place: ${reason}.`));
  else if (reason) parts.push(element("p", {}, `${head ? "It took its second choice" : "It is undecided"}: ${reason}.`));
  if (!candidates.length) return parts;
  const evidence = candidates.flatMap((candidate) => candidate.evidence);
  const [best, rest] = [candidates.slice(0, BEST), candidates.slice(BEST)].map((some) => some.map(counts));
  const more = element("details", {}, element("summary", {}, counted(rest.length, "more candidate")), ...rest);
  return [...parts, note(`A score is ${METHODS[name].score}.`), ...best, rest.length ? more : "", key(evidence)];
}

function counts({ word, score: value, note: translations, evidence }) {
  const bySource = Map.groupBy(evidence, ({ source, kind }) => `${source}, ${KINDS[kind] ?? kind}`);
  const tables = [...bySource].map(([from, found]) => table([from, "Hits"], found.map((c) => [c.query, hits(c)])));
  const title = element("h4", {}, word, " ", element("span", { class: "note" }, `score: ${score(value)}`));
  return element("div", { class: "counts" }, title, translations ? note(`Translated as ${translations}`) : "", ...tables);
}

const isHidden = ({ count, cutoff }) => !count && cutoff > 1;

const hits = (count) => (isHidden(count) ? `under ${count.cutoff}` : number(count.count));

// Explains only the signs that are on show.
function key(evidence) {
  const hidden = evidence.find(isHidden);
  const has = (sign) => evidence.some(({ query }) => query.includes(sign));
  return note(
    has(" *") ? "A star stands for any noun. " : "",
    has(" NEAR ") ? "NEAR means within ten words, in either order. " : "",
    hidden ? `“${hits(hidden)}” is rare or never seen: this source leaves out smaller counts.` : "",
  );
}
