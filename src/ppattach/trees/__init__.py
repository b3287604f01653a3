"""Dependency trees, held as the head of each word."""
