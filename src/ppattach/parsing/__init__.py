"""Parsers: from a batch of words to tags, a tree and each word's likely heads."""
