"""From text to words, trees, phrases and candidate heads."""
