"""The 1987 format: reading and writing it, and the only code that fits a question to it."""
