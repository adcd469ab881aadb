"""Looking after a host: backups, the index, a check-up, and moving a game."""
