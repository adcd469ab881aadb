"""The ways to run a game's steps: in earnest, in rehearsal, and for a built-in player."""
