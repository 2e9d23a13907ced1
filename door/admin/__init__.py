"""`wardoor admin`: the operator's commands, through the server or without it."""
