"""Sound: making samples from what a machine gives, and playing them on this computer."""
