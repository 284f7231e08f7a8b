"""The window host: SDL through pygame, with keyboard, mouse, gamepads and dropped files."""
