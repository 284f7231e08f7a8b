"""What the game draws. Each screen is a frozen value with a `draw` method and decides nothing."""
