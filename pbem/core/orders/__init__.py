"""Order sets: how one is read, joins a side's plan, and answers questions."""
