"""2, 4, 5, 8 and 9 The campaign and its missions, outside encounters."""
