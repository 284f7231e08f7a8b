"""What happens, as generators that yield a view each frame and are sent the players' actions."""
