"""Players that write ordinary order text from the public position."""
