"""Builds a part of the large model: adapters and a parser on a pretrained encoder."""
