"""3rd Fleet: a file for each chapter of the rulebook."""
