"""An Analysis in words: the steps, the notes, the conclusion and the reports."""
