// The panel under a selected phrase: every method's verdict, and the counts behind each.
import { element, percent, table } from "./dom.js";

export function details({ verdicts, examples }) {
  const entries = Object.entries(verdicts);
  const counted = entries.filter(([, a]) => a.candidates.some((c) => c.evidence.length || c.note));
  return element(
    "div",
    { class: "details" },
    element("h2", {}, `“${entries[0][1].phrase.text}”`),
    element("div", { class: "verdicts" }, ...entries.map(verdict)),
    ...counted.map(([name, attachment], index) => evidence(name, attachment, index === 0)),
    ...examples.map(sentences),
  );
}

function verdict([name, { head, confidence, reason }]) {
  return element(
    "div",
    { class: head ? "verdict" : "verdict abstained" },
    element("span", {}, name),
    element("strong", {}, head ? head.text : "abstains"),
    element("span", {}, head ? percent(confidence) : reason),
  );
}

function evidence(name, attachment, open) {
  const candidates = attachment.candidates.filter((c) => c.evidence.length || c.note);
  const title = name === "cross" ? "cross: English translations and hits" : `${name}: queries and hits`;
  const columns = element("div", { class: "candidates" }, ...candidates.map(counts));
  return element("details", open ? { open: "" } : {}, element("summary", {}, title), columns);
}

function counts({ head, score, probability, evidence, note }) {
  const hits = (c) => (c.count || c.cutoff <= 1 ? c.count.toLocaleString("en") : `under ${c.cutoff}`);
  const rows = evidence.map((count) => [count.query, hits(count), `${count.kind}, ${count.source}`]);
  const value = score === null ? "no score" : `score ${Number(score.toPrecision(4))}`;
  return element(
    "div",
    {},
    element("h3", {}, `${head.text}: ${percent(probability)}, ${value}`),
    note ? element("p", { class: "note" }, note) : "",
    rows.length ? table(["Query", "Hits", "From"], rows) : "",
  );
}

function sentences({ query, source, sentences }) {
  const list = element("ul", {}, ...sentences.map((sentence) => element("li", {}, sentence)));
  return element("div", { class: "found" }, element("h3", {}, `${query}, in ${source}`), list);
}
