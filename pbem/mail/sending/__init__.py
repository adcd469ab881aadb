"""From a letter in the outbox to a message on its way."""
