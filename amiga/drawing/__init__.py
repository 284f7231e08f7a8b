"""Drawing into bitplanes with the blitter, for any game."""
