"""Scoring methods against treebanks and lists of quadruples."""
