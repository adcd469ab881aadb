"""Table talk: sentences in which the kind of each word finds its place in an order."""
