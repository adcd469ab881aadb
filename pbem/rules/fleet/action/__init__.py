"""The Action Phase: activation, movement and stacking (4.0 to 6.0)."""
