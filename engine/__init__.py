"""The rules of the games: standard library only, and no I/O, clock or global state.

The names in `__all__` are wardoor's whole public Python surface.
"""

from engine.errors import Unreadable
from engine.record import read_record
from engine.replay import state_after

__all__ = ["Unreadable", "read_record", "state_after"]
