// The details of the selected phrase: beside the text or, on a narrow screen, in a sheet over it.
import { Latest } from "./api.js";
import { candidates } from "./candidates.js";
import { button, byId, element, note } from "./dom.js";
import { examples } from "./examples.js";
import { verdicts } from "./verdicts.js";
import { asSentence, shortened } from "./wording.js";

const [panel, comparison] = ["panel", "comparison"].map(byId);
const comparing = new Latest("compare");
const SHEET = 0.6; // of the window's height, at most
const GAP = 8; // pixels between the phrase and the sheet
const PAUSE = 80; // milliseconds, so that a held key does not ask about every phrase that it passes

export function open(article, phrase) {
  byId("title").textContent = shortened(article.text(phrase.span), 14);
  byId("title").lang = article.request.lang;
  byId("outcome").replaceChildren(...outcome(article, phrase));
  byId("candidates").replaceChildren(...candidates(article, phrase));
  panel.hidden = false;
  panel.scrollTop = panel.parentNode.scrollTop = 0;
  compare(article, phrase);
}

export function close() {
  comparing.cancel();
  panel.hidden = true;
  panel.classList.remove("above");
  comparison.replaceChildren();
}

export const hasFocus = () => panel.contains(document.activeElement);

// The sheet takes the roomier side of the phrase, so the text need not move.
export function avoid(node) {
  const { above, below } = roomAround(node);
  panel.classList.toggle("above", above > below);
  panel.style.setProperty("--sheet", `${Math.min(SHEET * innerHeight, Math.max(above, below))}px`);
}

// Scrolls to a phrase that is out of sight, or in the sheet's way, so that the sheet's buttons stay put.
export function reveal(node) {
  const { above, below } = roomAround(node);
  const isAbove = panel.classList.contains("above");
  const taken = getComputedStyle(panel).position === "fixed" ? SHEET * innerHeight : 0;
  const [spareAbove, spareBelow] = isAbove ? [above - taken, below] : [above, below - taken];
  if (spareAbove < 0 || spareBelow < 0) scrollBy(0, (spareAbove - spareBelow) / 2);
  avoid(node);
}

function roomAround(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return { above: top - GAP, below: innerHeight - bottom - GAP };
}

function outcome(article, phrase) {
  const { decided, kind, reason, method, conjuncts } = phrase;
  const place = `${article.doubtful.indexOf(phrase) + 1} of ${article.doubtful.length}`;
  const facts = [
    phrase.case && `case ${phrase.case}`,
    phrase.relation && `relation ${phrase.relation}`,
    conjuncts.length && `also covers ${conjuncts.map((span) => article.text(span)).join(", ")}`,
    `${phrase.model} model`,
    decided && reason && `${method}: ${reason}`,
  ];
  return [
    element("b", {}, asSentence(article.outcome(phrase))),
    " ",
    kind === "sure" ? "" : element("span", { class: `badge ${kind}` }, decided ? `doubtful, ${place}` : place),
    element("span", { class: "note facts" }, facts.filter(Boolean).join(" · ")),
  ];
}

async function compare(article, phrase) {
  const { request } = article;
  comparison.replaceChildren(note("Asking the other methods…"));
  try {
    const selection = { ...request, text: article.text(phrase.sentence.span), phrase: phrase.place };
    const answer = await comparing.ask(selection, PAUSE);
    if (answer) comparison.replaceChildren(...verdicts(answer.verdicts, request), ...examples(answer.examples, request));
  } catch (error) {
    const again = button("Try again", () => compare(article, phrase));
    comparison.replaceChildren(element("p", { class: "message error", role: "alert" }, error.message, " ", again));
  }
}
