"""`retrodice convert`: the machines' files to today's formats and back."""
