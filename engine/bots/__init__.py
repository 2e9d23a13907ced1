"""Computer opponents. They get one side's view and give ordinary orders, nothing more."""

from engine.bots.bot import Bot
from engine.bots.levels import LEVELS

__all__ = ["LEVELS", "Bot"]
