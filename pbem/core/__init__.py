"""What any game needs. No game and no I/O."""
