"""Draws the Arts disk of Dicey!. Run `python -m scripts.arts` from the repository's root."""
