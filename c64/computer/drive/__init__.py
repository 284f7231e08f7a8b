"""Drive 8: what a 1541's DOS does with names, channels and commands."""
