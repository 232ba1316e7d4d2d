"""The chance to end a stage with a target's chips. Rivals play no part in it."""
