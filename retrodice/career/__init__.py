"""Each name's record, added up from a summary of each saved game."""
