"""The advanced game and the optional rules (16.0 to 22.0)."""
