"""Games played on the players' own table: pbem keeps only the dice and the rosters."""
