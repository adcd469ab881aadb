"""Sixth Fleet: a file per chapter of the rulebook."""
