"""Builds a fast pack: a small network that the large model teaches, and tables of counts."""
