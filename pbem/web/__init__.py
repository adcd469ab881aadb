"""`pbem play`: the board page, served to this computer with the real rules behind it."""
