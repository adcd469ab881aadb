"""The advanced game and the optional rules (15.0 to 19.0)."""
