// What each method does, and what its score is.
export const METHODS = {
  combined: {
    about: "The parser’s probabilities, adjusted by how often the words go together. The most accurate.",
    score: "a weighted sum of the parser’s opinion and of counts",
  },
  structure: { about: "The parser alone: a neural network that reads the sentence and uses no counts." },
  nearest: { about: "A baseline: the closest verb or noun before the phrase. In Basque, the next verb." },
  noun: { about: "A baseline: the closest noun before the phrase. In Basque, the closest after it." },
  volk2000: {
    about: "Volk (2000): the candidate that is most often near the preposition.",
    score: "the hits of the candidate near the preposition, divided by those of the candidate",
  },
  volk2001: {
    about: "Volk (2001): the candidate that is most often near both the preposition and its noun.",
    score: "the hits of all three words near each other, divided by those of the candidate",
  },
  "calvo-gelbukh": {
    about: "Calvo and Gelbukh: the candidate that this exact phrase most often follows.",
    score: "the hits of the exact phrases, divided by those of the candidate",
  },
  mono1: {
    about: "Agirre and others: the verb that takes this preposition or case in sentences with one verb.",
    score: "the pair’s hits in sentences with one verb, divided by its hits in all sentences",
  },
  mono2: {
    about: "Agirre and others: the verb that takes this phrase, noun included, in sentences with one verb.",
    score: "the triple’s hits in sentences with one verb, divided by its hits in all sentences",
  },
  cross: {
    about: "Agirre and others: translates the words, and asks which go together in English.",
    score: "the mutual information of the English translations: how much more often they go together than by chance",
  },
};
