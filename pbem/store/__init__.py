"""The append-only log and the tables that commit with it."""
