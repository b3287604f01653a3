// A phrase and its candidates, a row for each in the order of the text, with arcs in the margin.
// So a sentence of any length fits a phone, and no label can meet an arc.
import { element, note, shape, table } from "./dom.js";
import { METHODS } from "./methods.js";
import { score } from "./wording.js";

const ROW = 28; // these are the units of the drawing; panel.css scales it to the table
const MARGIN = 56;

export function candidates(article, phrase) {
  const chosen = phrase.decided ? phrase.candidates[0] : null;
  const own = { span: phrase.marked };
  const rows = [own, ...phrase.candidates].sort((a, b) => a.span[0] - b.span[0]);
  const columns = columnsOf(phrase);
  const cells = (row) => {
    const kind = row === own ? "own" : row === chosen ? "head" : "rival";
    const words = element("span", { class: kind, lang: article.request.lang }, article.text(row.span));
    return [words, ...Object.values(columns).map((cell) => (row === own ? "" : cell(row)))];
  };
  const grid = table(["Candidates", ...Object.keys(columns)], rows.map(cells));
  const ownCell = grid.tBodies[0].rows[rows.indexOf(own)];
  ownCell.replaceChildren(ownCell.firstChild);
  ownCell.firstChild.colSpan = grid.rows[0].cells.length;
  const drawing = element("div", { class: "drawing" }, arcs(rows, rows.indexOf(own), chosen), grid);
  return [drawing, note(caption(phrase))];
}

function columnsOf({ method, confidence }) {
  if (confidence === null) return METHODS[method]?.score ? { Score: (row) => score(row.score) } : {};
  if (method === "structure") return { Parser: share };
  return { Parser: ({ parser }) => `${parser}%`, Counts: shift, Result: share };
}

function share({ percent }) {
  const bar = element("span", { class: "share" }, `${percent}%`);
  bar.style.setProperty("--share", `${percent}%`);
  return bar;
}

function shift({ parser, percent }) {
  return percent === parser ? "0" : `${percent > parser ? "+" : "−"}${Math.abs(percent - parser)}`;
}

function caption({ method, confidence, decided }) {
  const dashes = decided ? "Dashed arcs go to rivals." : "No arc is solid, as no head was chosen.";
  if (confidence === null) return METHODS[method]?.score ? `${dashes} A score is not a probability.` : dashes;
  return method === "combined" ? `${dashes} Result = parser + counts.` : dashes;
}

function arcs(rows, from, chosen) {
  const farthest = Math.max(from, rows.length - 1 - from);
  const middle = (row) => (row + 0.5) * ROW;
  const drawn = rows.map((row, to) => {
    if (to === from) return shape("circle", { class: "origin", cx: MARGIN - 7, cy: middle(from), r: 3.5 });
    const bulge = MARGIN - 26 - (Math.abs(to - from) / farthest) * 38;
    const curve = `M${MARGIN - 10} ${middle(from)}C${bulge} ${middle(from)} ${bulge} ${middle(to)} ${MARGIN - 10} ${middle(to)}`;
    return shape(
      "g",
      { class: row === chosen ? "chosen" : "" },
      shape("path", { class: "arc", d: curve }),
      shape("path", { d: `M${MARGIN - 11} ${middle(to) - 4.5}l8 4.5l-8 4.5z` }),
    );
  });
  return shape("svg", { viewBox: `0 0 ${MARGIN} ${rows.length * ROW}`, "aria-hidden": true }, ...drawn);
}
