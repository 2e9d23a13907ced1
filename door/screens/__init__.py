"""One module a screen: each takes keys and draws cells."""
