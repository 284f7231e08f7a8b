"""What Python does for the ROMs: the KERNAL's trapped calls, and starting a program."""
