"""A user's own pack, from their text and what they have checked, with no recipe to write."""
