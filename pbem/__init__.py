"""An event-sourced play-by-email adjudicator for naval wargames."""
