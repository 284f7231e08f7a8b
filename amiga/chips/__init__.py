"""The Amiga's custom chips, one module each."""
