"""Moves the phrases that a parser has surely misattached."""
