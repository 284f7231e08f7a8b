"""IFF pictures and sounds."""
