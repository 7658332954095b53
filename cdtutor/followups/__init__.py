"""What to ask after the verdict. One file a question: its numbers, words, picture and working."""
