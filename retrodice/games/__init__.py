"""One GameSpec for each game."""
