"""Games to play while waiting."""

from functools import partial

from door.commands.screens import side_game_command
from door.features.feature import Feature
from door.services import Services
from door.ui.sidegames.menu import SIDE_GAMES, ask_for_level, ask_for_side_game
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    titles = " and ".join(game.title for game in SIDE_GAMES)
    return Feature(
        screens={
            "scores": ask_for_side_game,
            "side game": lambda me, game, level: game(me, use.scores, level),
            **{game.name: partial(ask_for_level, game=game) for game in SIDE_GAMES},
        },
        links=[Link("scores", titles, "while you wait"), *(Link(game.name) for game in SIDE_GAMES)],
        commands=[*map(side_game_command, SIDE_GAMES)],
    )
