"""Scripts: play written down one step a line. The format is in docs/scripts.md."""
