"""The scripts of examples/sparring.py as competitors. They play the arena's games, but faster."""

import re
import runpy

from door.api import protocol
from door.tools.arena.players import ArenaPlayer, Competitor
from engine.board import COLS
from engine.orders import spell
from engine.view import ENEMY, FOG
from tests.support.arena import EXAMPLES

_PROGRAM = runpy.run_path(str(EXAMPLES / "sparring.py"))
SCRIPTS = tuple(_PROGRAM["SCRIPTS"])
_AN_ENEMY = re.compile(rb"[\x81-\xff]")
_EXPLORED = bytes(b"01"[code != FOG] for code in range(256))


class _Scripted(ArenaPlayer):
    """It needs no process, and is told only those fields of a view that it reads."""

    def __init__(self, name, seat):
        super().__init__(seat)
        kinds = protocol.terms_fields(seat.terms)["kinds"]
        self._player = _PROGRAM["Player"](_PROGRAM["SCRIPTS"][name], kinds)

    def orders(self, view):
        men = [
            {"man": kind.char, "row": cell // COLS, "col": cell % COLS, "orders": spell(program)}
            for kind, cell, _, program in view.men
        ]
        enemies = [
            [*divmod(found.start(), COLS), chr(ord(found[0]) - ENEMY)]
            for found in _AN_ENEMY.finditer(view.cells)
        ]
        message = {
            "turn": view.turn,
            "board": view.rows,
            "explored": [view.cells.translate(_EXPLORED).decode()],
            "enemies": enemies,
            "men": men,
        }
        return self._player.orders(message)


def script(name):
    return Competitor(name, lambda seat: _Scripted(name, seat))
