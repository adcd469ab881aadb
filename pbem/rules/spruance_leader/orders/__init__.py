"""Reading the player's orders."""
