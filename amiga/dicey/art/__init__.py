"""Reading an Arts disk, ours or anybody's, and making its brushes and colours fit."""
