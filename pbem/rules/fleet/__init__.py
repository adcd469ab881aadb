"""What the Fleet games share."""
