"""What pbem does about a message: whose it is, and how it is answered."""
