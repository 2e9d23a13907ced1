"""The list of side games, which gives the lobby's menu, their commands and `scores`."""

from functools import partial

from door.base.errors import Refused
from door.ui.sidegames.sidegame import SideGame
from door.ui.sidegames.tetris import TetrisScreen
from door.ui.sidegames.worms import WormsScreen
from door.ui.toolkit.prompts import Menu, Option, Question
from door.ui.visitor import Visitor

SIDE_GAMES: tuple[type[SideGame], ...] = (WormsScreen, TetrisScreen)


def read_level(game: type[SideGame], text: str | None) -> int:
    if text is None:
        return game.default_level
    if text not in map(str, game.levels):
        raise Refused(f"the level is from {game.levels[0]} to {game.levels[-1]}")
    return int(text)


def ask_for_side_game(me: Visitor) -> None:
    options = [
        Option(game.name[0], game.title, partial(ask_for_level, me, game)) for game in SIDE_GAMES
    ]
    me.window.ask(Menu("A challenge, or your opponent's coming, pauses the game.", options))


def ask_for_level(me: Visitor, game: type[SideGame]) -> None:
    def start(level: str | None = None) -> None:
        me.go.open("side game", game, read_level(game, level))

    if len(game.levels) == 1:
        start()
    else:
        text = f"Level ({game.levels[0]}-{game.levels[-1]}, Enter for {game.default_level}):"
        me.window.ask(Question(text, start, limit=2, if_empty=str(game.default_level)))
