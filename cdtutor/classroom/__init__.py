"""A class's week: sheets are handed out, work is handed in, and it is graded."""
