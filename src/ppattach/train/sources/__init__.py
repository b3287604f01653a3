"""The kinds of labelled data that a recipe can name, each read into examples."""
