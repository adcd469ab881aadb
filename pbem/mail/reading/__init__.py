"""From a raw message to the lines that its sender wrote."""
