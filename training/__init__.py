"""Builds the language packs: see docs/packs.md."""
