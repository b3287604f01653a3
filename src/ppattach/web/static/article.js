// An analysed text: the server's answer, joined with the request that it belongs to.
const SURE = 80; // per cent; index.html says so too
const LONGEST_MARK = 50; // characters

export class Article {
  #characters;

  constructor(request, { sentences }) {
    this.request = request;
    // The server counts code points, where a JavaScript string counts UTF-16 units.
    this.#characters = Array.from(request.text);
    this.sentences = sentences;
    this.phrases = [];
    for (const sentence of sentences) {
      for (const [place, phrase] of sentence.phrases.entries()) {
        Object.assign(phrase, { sentence, place, number: this.phrases.length, kind: kindOf(phrase) });
        phrase.marked = markedPart(phrase);
        this.phrases.push(phrase);
      }
    }
    this.doubtful = this.phrases.filter(({ kind }) => kind !== "sure");
  }

  text([start, end]) {
    return this.#characters.slice(start, end).join("");
  }

  // The phrase of the list that follows or precedes another, going round at the ends.
  neighbour(list, from, direction) {
    if (direction > 0) return list.find(({ number }) => number > (from?.number ?? -1)) ?? list[0];
    return list.findLast(({ number }) => number < (from?.number ?? 0)) ?? list.at(-1);
  }

  outcome({ decided, reason, candidates, confidence }) {
    if (!decided) return `undecided: ${reason}`;
    const head = `belongs to “${this.text(candidates[0].span)}”`;
    return confidence === null ? head : `${head}, ${confidence}%`;
  }
}

// A phrase that holds another, or runs on, is marked only from its marker to its noun.
function markedPart({ span, core, sentence }) {
  const holdsAnother = sentence.phrases.some((other) => other.core !== core && other.core[0] >= span[0] && other.core[1] <= span[1]);
  return holdsAnother || span[1] - span[0] > LONGEST_MARK ? core : span;
}

function kindOf({ decided, confidence }) {
  if (!decided) return "undecided";
  return confidence !== null && confidence < SURE ? "doubtful" : "sure";
}
