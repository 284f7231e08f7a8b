"""A kit for drawing as a C64 program would: character sets in RAM, sprites and raster splits."""
