"""One side's view as text, HTML, PDF and PNG."""
