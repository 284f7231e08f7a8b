"""High Rollers and Dicey!, and the hosts that run them."""
