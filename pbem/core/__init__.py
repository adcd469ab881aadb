"""What a game's author imports. The machinery is in the subpackages."""
