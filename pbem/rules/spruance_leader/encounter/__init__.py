"""6 and 7 Encounters and air raids."""
