"""The places where a machine can run: a window, a terminal, or nowhere at all."""
