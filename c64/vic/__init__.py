"""The VIC-II: from memory and registers to a frame."""
