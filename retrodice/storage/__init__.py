"""What is kept between runs: scores, saved games, settings and tables."""
