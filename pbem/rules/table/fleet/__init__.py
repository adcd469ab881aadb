"""What the two Fleet games share on a table."""
