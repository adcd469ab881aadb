"""The use cases: create a game, take orders, show and audit it. The public Python API."""
