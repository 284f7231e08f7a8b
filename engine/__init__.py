"""What any game needs. The lowest layer: it does no input or output."""
