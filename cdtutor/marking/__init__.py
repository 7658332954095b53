"""Marking a hand calculation: the questions, the kinds of answer, and the marker."""
