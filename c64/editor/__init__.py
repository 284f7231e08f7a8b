"""The C64's screen editor: what printing PETSCII does to the screen."""
