"""What each screen shows. A view draws the state that it is given, and decides nothing."""
