"""Going through a saved game: what each decision cost, and how much was luck."""
