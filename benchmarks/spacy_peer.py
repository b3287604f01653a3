"""spaCy's side of the benchmarks: spacy_peer.py MODEL heads|conllu|ends LINES.txt

Each line is one sentence. `heads` prints, for each preposition, the sentence's number and the
spans of the preposition and of its phrase's head. For `ends` a line is a paragraph, and it prints
where its sentences end. It needs nothing but spaCy and the model.
"""

import sys
from pathlib import Path

import spacy


def parse(nlp, lines):
    def whole(line):
        doc = nlp.make_doc(line)
        for token in doc[1:]:
            token.is_sent_start = False
        return doc

    return nlp.pipe(map(whole, lines), batch_size=64)


def phrase_head(token):
    """As Universal Dependencies has it. The English and German models have other schemes."""
    if token.doc.lang_ == "en":
        return english_head(token)
    if token.doc.lang_ == "de":
        return under_auxiliaries(token.head) if token.pos_ == "ADP" else None
    return token.head.head if token.dep_ in ("case", "mark") else None


def under_auxiliaries(word):
    """In TIGER, an auxiliary heads its verb (oc) or its predicate (pd)."""
    content = [child for child in word.children if child.dep_ in ("oc", "pd")]
    return under_auxiliaries(content[0]) if word.pos_ == "AUX" and content else word


def english_head(token):
    """The scheme makes heads of "be" and of prepositions."""
    if token.pos_ not in ("ADP", "SCONJ") and token.dep_ not in ("prep", "agent"):
        return None
    above = [*token.ancestors] or [token]
    head = next((word for word in above if word.pos_ not in ("ADP", "SCONJ")), above[-1])
    if head.lemma_ == "be" and "expl" not in [child.dep_ for child in head.children]:
        predicates = [word for word in head.rights if word.dep_ in ("attr", "acomp")]
        for other in (word for word in head.rights if word.dep_ == "prep" and word != token):
            predicates += [word for word in other.children if word.dep_ == "pobj"] or [head]
        return [*predicates, head][0]
    return head


def heads(docs):
    for number, doc in enumerate(docs):
        for token in doc:
            if (head := phrase_head(token)) is not None:
                yield (
                    f"{number} {token.idx} {token.idx + len(token)} {head.idx} "
                    f"{head.idx + len(head)}\n"
                )


def conllu(docs):
    for doc in docs:
        for t in doc:
            head, space = (
                0 if t.head == t else t.head.i + 1,
                "_" if t.whitespace_ else "SpaceAfter=No",
            )
            cells = (
                t.i + 1,
                t.text,
                t.lemma_,
                t.pos_,
                "_",
                t.morph or "_",
                head,
                t.dep_.lower(),
                "_",
                space,
            )
            yield "\t".join(map(str, cells)) + "\n"
        yield "\n"


def ends(docs):
    for doc in docs:
        yield " ".join(str(sentence.end_char) for sentence in doc.sents) + "\n"


if __name__ == "__main__":
    model, style, path = sys.argv[1:]
    nlp, lines = spacy.load(model, exclude=["ner"]), Path(path).read_text("utf-8").splitlines()
    docs = nlp.pipe(lines, batch_size=16) if style == "ends" else parse(nlp, lines)
    sys.stdout.writelines({"heads": heads, "conllu": conllu, "ends": ends}[style](docs))
