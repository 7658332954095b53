"""From bytes, text and frames to a Table."""
