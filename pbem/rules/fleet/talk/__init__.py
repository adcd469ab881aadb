"""Table talk: a sentence becomes tokens, then clauses, then orders in the game's own words."""
