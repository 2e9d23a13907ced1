"""The side doors: small games to play while waiting."""
