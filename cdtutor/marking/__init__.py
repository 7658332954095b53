"""Marking a hand calculation: read each answer, rework the step, and name what went wrong."""
