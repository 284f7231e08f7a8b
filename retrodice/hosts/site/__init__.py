"""The games as a static site. `browser` runs in the page; the rest builds the folder."""
