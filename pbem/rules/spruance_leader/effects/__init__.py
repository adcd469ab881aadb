"""What cards do: effects that pbem applies, and text that the player applies by hand."""
