"""What the log can hold, and how each fact changes the position."""
