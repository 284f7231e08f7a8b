"""A machine's frames as pictures and videos."""
