"""What the game decides. Each scene is a generator that yields screens and is sent keys."""
