"""Builds packs from recipes. Nothing outside this package imports torch."""
