"""Working a table by hand: the tables to look things up in, the hints, and the work so far."""
