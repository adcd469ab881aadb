"""6.2.2 The task force's actions. `procedures` lists them."""
