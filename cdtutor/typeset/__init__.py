"""Blocks of content and one writer for each format. Users' text stays text in all of them."""
