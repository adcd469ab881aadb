"""What reports show. Nothing here imports the rules, so that `status` stays quick."""
