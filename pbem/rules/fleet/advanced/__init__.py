"""What the advanced games share: supplies and replenishment."""
