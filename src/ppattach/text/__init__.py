"""From text to sentences, words and lemmas."""
