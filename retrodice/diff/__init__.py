"""`retrodice diff`: dumps, snapshots and other programs' screenshots, made fit to compare."""
