"""The Table, and the Sample of independent datasets that it gives."""
