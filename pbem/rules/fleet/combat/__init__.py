"""Attacks on vessels and bases, and their damage (10.0, 11.0)."""
