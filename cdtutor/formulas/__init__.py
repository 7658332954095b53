"""Each formula, written once as a tree that gives both its value and its working."""
