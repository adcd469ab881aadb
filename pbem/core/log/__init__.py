"""The log of one game: its hash chain, its dice, and what its events fold to."""
