"""A club: its members, their challenges, and the standings. A host need never use it."""
