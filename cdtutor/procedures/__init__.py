"""The pairwise tests, one file each, and the Analysis that applies one of them."""
