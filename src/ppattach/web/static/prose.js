// The text as paragraphs, with a mark on each phrase. A selection changes only colours.
import { byId, element } from "./dom.js";

const prose = byId("prose");
const FAINT = 2; // per cent; a rival under this is not pointed out in the text
let article = null;

export function draw(shown) {
  article = shown;
  prose.lang = article.request.lang;
  prose.replaceChildren(element("p", {}));
  let end = 0;
  for (const sentence of article.sentences) {
    addGap(article.text([end, sentence.span[0]]));
    sentence.node = sentenceNode(sentence);
    prose.lastChild.append(sentence.node);
    end = sentence.span[1];
  }
  addGap(article.text([end, Infinity]));
}

export function clear() {
  point(null);
  article = null;
  prose.replaceChildren();
}

// What lies between two sentences: spaces, bullets, and line breaks, which start a paragraph.
function addGap(gap) {
  for (const [place, line] of gap.split(/\n\s*/).entries()) {
    if (place) prose.append(element("p", {}));
    prose.lastChild.append(line);
  }
}

function sentenceNode(sentence) {
  const hasDoubt = sentence.phrases.some(({ kind }) => kind !== "sure");
  const parts = runs(sentence).map(({ span, owner }) => (owner ? mark(owner, span) : article.text(span)));
  return element("span", { class: hasDoubt ? "sentence" : "sentence settled" }, ...parts);
}

// Stretches of a sentence, each with the shortest phrase that covers it, as phrases may nest.
function runs({ span, phrases }) {
  const edges = [...new Set([...span, ...phrases.flatMap(({ marked }) => marked)])].sort((a, b) => a - b);
  const bySize = phrases.toSorted((a, b) => a.marked[1] - a.marked[0] - (b.marked[1] - b.marked[0]));
  return edges.slice(1).map((end, place) => {
    const start = edges[place];
    return { span: [start, end], owner: bySize.find(({ marked }) => marked[0] <= start && end <= marked[1]) };
  });
}

// A real button could not wrap across lines. Of a phrase in several stretches, the first is the control.
function mark(phrase, span) {
  const node = element("span", { class: `mark ${phrase.kind}`, "data-phrase": phrase.number }, article.text(span));
  if (!phrase.node) {
    phrase.node = node;
    node.title = (phrase.kind === "doubtful" ? "doubtful: " : "") + article.outcome(phrase);
  }
  return node;
}

// Only these can be selected. One of them is a stop for Tab, and arrow keys reach the others.
export function offer(phrases, selected) {
  const offered = new Set(phrases);
  const stop = offered.has(selected) ? selected : phrases[0];
  for (const phrase of article.phrases.filter(({ node }) => node)) {
    const isOffered = offered.has(phrase);
    phrase.node.role = isOffered ? "button" : null;
    phrase.node.ariaPressed = isOffered ? String(phrase === selected) : null;
    phrase.node.tabIndex = phrase === stop ? 0 : -1;
  }
}

export const nodeOf = (phrase) => phrase.node ?? phrase.sentence.node;

export const phraseAt = (target) => article?.phrases[target.closest("[data-phrase]")?.dataset.phrase];

// Paints a phrase, its head and its rivals.
export function point(phrase) {
  CSS.highlights?.clear();
  if (!phrase) return;
  const contenders = phrase.candidates.filter(({ percent }, rank) => !rank || (percent ?? FAINT) >= FAINT);
  const rivals = contenders.map(({ span }) => span);
  const head = phrase.decided ? rivals.splice(0, 1) : [];
  const layers = { extent: [phrase.span], own: [phrase.marked], rival: rivals, head };
  for (const [name, spans] of Object.entries(layers)) {
    CSS.highlights?.set(name, new Highlight(...spans.map((span) => range(phrase.sentence, span))));
  }
}

function range(sentence, [start, end]) {
  const found = new Range();
  found.setStart(...position(sentence, start));
  found.setEnd(...position(sentence, end));
  return found;
}

function position(sentence, place) {
  let units = article.text([sentence.span[0], place]).length;
  const texts = document.createTreeWalker(sentence.node, NodeFilter.SHOW_TEXT);
  while (texts.nextNode().length < units) units -= texts.currentNode.length;
  return [texts.currentNode, units];
}
