"""A machine's frames as PNG pictures and as GIF or WebP videos."""
