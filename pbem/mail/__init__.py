"""Reading, authenticating, addressing and delivering mail."""
