"""The public names: `compare`, `check`, and the one-call functions and plots."""
