"""Where the rules tell a side the same of two games, its screen gets the same bytes."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from door.term.canvas import Canvas
from door.term.kinds import Charset, sequences
from door.term.tiles import Mark
from door.ui.boardview.commentary import Commentary
from door.ui.boardview.scene import Caption, Picture, Scene
from engine.board import COLS, HOME_CELLS
from engine.errors import NotAllowed
from engine.game import Game
from engine.replay import Replay
from engine.setups import read_picture
from tests.engine.tasks.play import Player, at
from tests.samples import RECORDS

TURNS = 50


def typed_story(record, side):
    """For each turn, what the rules let the side know, and the bytes that it is sent."""
    replay, canvas = Replay(record), Canvas(80, 24, sequences("xterm-256color"), Charset.UTF8)
    scene = Scene(canvas, record.army, Caption(("a game",), 1))
    commentary = Commentary(replay.game.view(side))
    for _ in range(TURNS):
        view = replay.game.view(side)
        canvas.rings = commentary.follow(view)
        scene.draw(Picture(view, commentary.marks), commentary.latest_rows(29), None)
        yield known_from(view), canvas.frame()
        replay.step()


def tasks_story(record, side):
    """The same for a side that explores and attacks, with all of its routes drawn."""
    setups = tuple(read_picture(record.army, picture)[0] for picture in record.pictures)
    player = Player(Game(setups, record.seed), side)
    canvas = Canvas(80, 24, sequences("xterm-256color"), Charset.UTF8)
    scene, commentary = Scene(canvas, record.army, Caption(("a game",), 1)), Commentary(player.view)
    movers = [man.kind.char for man in player.view.men if man.kind.moves]
    for number, char in enumerate(movers):
        player.type(char + "gx"[number % 2], at(20, 5 * number % COLS))
    for _ in range(TURNS):
        view, tasks = player.view, player.tasks
        doings = tasks.doings(view)
        routes = {cell: Mark.ROUTE for man in view.men for cell in tasks.route(view, man)}
        canvas.rings = commentary.follow(view)
        commentary.report(doings)
        scene.draw(
            Picture(view, commentary.marks, "", routes, doings), commentary.latest_rows(29), None
        )
        # The programs are not among what is known: the tasks chose them.
        yield known_from(view._replace(men=[man[:3] for man in view.men])), canvas.frame()
        player.play()


def known_from(view):
    return view.rows, view.enemies, view.men, view.wounded_copies, view.mine, view.theirs


def with_other_secrets(record, enemy, dice):
    """Near the front, where it could cast a shadow, an object moves or two lookalikes swap."""
    setup, _ = read_picture(record.army, record.pictures[enemy])
    front = [(cell, kind) for cell, kind in setup.objects() if cell >= 6 * COLS]
    blank = [each for each in setup.objects() if each[1].shown == " "]
    cell, kind = dice.choice(blank if blank and dice.random() < 0.6 else front)
    twins = [each for each in setup.objects() if each[1].shown == kind.shown and each[1] != kind]
    empty = [at for at in range(8 * COLS, HOME_CELLS) if not setup.kind_at(at)]
    with suppress(NotAllowed):
        if twins and not kind.is_wall:
            there, twin = dice.choice(twins)
            setup = setup.erase(cell).erase(there).place(kind, there).place(twin, cell)
        else:
            setup = setup.erase(cell).place(kind, dice.choice(empty))
    pictures = [setup.picture if at == enemy else each for at, each in enumerate(record.pictures)]
    return replace(record, pictures=tuple(pictures))


@pytest.mark.parametrize(("story", "games"), [(typed_story, 40), (tasks_story, 20)])
@pytest.mark.parametrize("number", range(8), ids=lambda n: "unusual" if n > 3 else "standard")
def test_the_same_knowledge_gives_the_same_bytes(number, story, games):
    dice, record, side = Random(number), RECORDS[number], number % 2
    original, compared = list(story(record, side)), 0
    for _ in range(games):
        other = with_other_secrets(record, 1 - side, dice)
        for (known, sent), (other_known, other_sent) in zip(
            original, story(other, side), strict=True
        ):
            if known != other_known:
                break
            assert sent == other_sent
            compared += other != record
    assert compared > games * 2
