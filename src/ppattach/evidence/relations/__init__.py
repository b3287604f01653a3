"""Counts of (head, marker, noun) by lemma."""
