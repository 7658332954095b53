"""The kinds of answer, one a file: how each is typed, read, and set beside a value."""
