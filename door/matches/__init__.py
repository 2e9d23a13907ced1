"""Live matches: a game, and all that its rules do not know, such as pace and pauses."""
