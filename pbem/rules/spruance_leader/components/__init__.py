"""What never changes in play: the cards, charts and campaign sheets."""
