"""Builds indexes: cuts a corpus into pieces, counts each, and joins the counts."""
