"""Strategic missions, Combat Air Patrols and air-to-air combat (7.0, 8.0, 10.8)."""
