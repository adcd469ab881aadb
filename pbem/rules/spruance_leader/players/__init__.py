"""The built-in and random players. Each writes a whole order set."""
