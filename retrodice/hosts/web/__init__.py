"""The screen page that the party and the site share: its messages, and its files in `STATIC`."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
