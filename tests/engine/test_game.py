"""Rules that the conformance cases leave out, and sight against a plain reading of its rule."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from engine import Unreadable, read_record, state_after
from engine.board import COLS
from engine.errors import NotAllowed
from engine.game import Game
from engine.generator import generate
from engine.narration import describe
from engine.objects import read_army
from engine.orders import read_order
from engine.record import Ending
from engine.replay import Replay
from engine.setups import read_picture
from engine.view import ENEMY
from tests.samples import GAMES, RECORDS, STANDARD, UNUSUAL

FAR_SIGHTED = read_army(
    "w ** 1 0 0 1000\ntw .. 1 1 0 9\nfb A1 9 99 1 1\nfbt B2 9 7 1 1\nfbx C3 9 5 1 1\ngi ## 9 24 1 1"
)


def game_of(objects, first, second, seed=1):
    army = read_army(objects)
    return Game(tuple(read_picture(army, "\n" * 9 + row)[0] for row in (first, second)), seed)


def play(game, turns):
    for _ in range(turns):
        if game.result is None:
            game.play_turn()
    return game


def plainly_in_sight(game, side):
    truth = game.view_without_fog(side).cells
    kinds = {kind.char: kind for kind in game.army.kinds}
    theirs = {kind.shown: kind for kind in game.army.kinds}
    objects = {
        divmod(cell, COLS): (theirs[chr(code - ENEMY)] if code > ENEMY else kinds[chr(code)], code)
        for cell, code in enumerate(truth)
        if code != ord(" ")
    }

    def sees(viewer, kind, target):
        dr, dc = target[0] - viewer[0], target[1] - viewer[1]
        between = (
            (r, c)
            for r in range(min(dr, 0), max(dr, 0) + 1)
            for c in range(min(dc, 0), max(dc, 0) + 1)
            if (r, c) not in ((0, 0), (dr, dc)) and 4 * (dr * c - dc * r) ** 2 <= dr * dr + dc * dc
        )
        things = (objects.get((viewer[0] + r, viewer[1] + c)) for r, c in between)
        return max(abs(dr), abs(dc)) <= kind.view and (
            kind.x_ray or all(thing is None or thing[0].transparent for thing in things)
        )

    eyes = [(at, kind) for at, (kind, code) in objects.items() if code < ENEMY and kind.view]
    return {
        at[0] * COLS + at[1]: kind
        for at, (kind, code) in objects.items()
        if code > ENEMY and any(sees(*eye, at) for eye in eyes)
    }


@pytest.mark.parametrize("seed", range(2))
def test_sight_at_any_range_is_what_the_rule_says(seed):
    dice = Random(seed)
    game = Game((generate(FAR_SIGHTED, seed), generate(FAR_SIGHTED, seed + 9)), seed)
    remembered = set()
    for _ in range(40):
        seen, truth = plainly_in_sight(game, 0), game.view_without_fog(0).cells
        remembered |= {cell for cell, kind in seen.items() if not kind.moves}
        remembered = {cell for cell in remembered if chr(truth[cell] % ENEMY) in "*.#"}
        assert {cell for cell, _ in game.view(0).enemies} == remembered | set(seen)
        with suppress(NotAllowed):
            game.order(game.turn % 2, dice.choice("abc") + dice.choice(["bjJ", "baHJ", "LJ"]))
        game.play_turn()


def test_a_wall_whose_max_is_1_takes_orders_and_only_a_blast_hurts_it():
    objects = "wf WW 0 1 0 1\nfb A1 50 1 0 1\ngi ## 1 0 1 1"
    game = game_of(objects, "A    #", "W    #")
    game.order(0, "aJ")
    view = play(game, 40).view(0)
    assert view.theirs.walls == 1
    assert view.man("A").life < 50
    game.order(0, "abj")
    assert play(game, 2).view(0).theirs.walls == 0


def test_a_goal_that_is_a_wall_keeps_a_game_without_fighters_going():
    game = game_of("gw ## 0 0 1 1\nb Y4 1 1 1 1", "#Y", " #Y")
    game.order(0, "ybjJ")
    assert (play(game, 30).result, game.turn) == (0, 9)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ybjJ", "Y: blast down, else go down"),
        ("aL4j", "A: go right, else step down x4"),
        ("b", "B: stand and fight"),
        ("efn", "E: hold fire"),
        ("yfa99999Bh", "Y: (cannot fight), else blast left x9999"),
    ],
)
def test_an_order_in_words(text, words):
    assert describe(read_order(STANDARD, text)) == words


@pytest.mark.parametrize("text", ["", "q", "*h", "a0h", "a00h", "a3", "af", "afx", "a" + "h" * 19])
def test_illegal_orders(text):
    with pytest.raises((Unreadable, NotAllowed)):
        read_order(STANDARD, text)


def test_any_text_is_an_order_that_spells_back_the_same_or_is_refused():
    dice, legal = Random(1), 0
    for _ in range(4000):
        text = "".join(dice.choices("aAyhjKLfFbBn0019 \n\xb2\u0663\ud800", k=dice.randint(0, 6)))
        with suppress(Unreadable, NotAllowed):
            order = read_order(UNUSUAL, text)
            legal += 1
            assert read_order(UNUSUAL, str(order)) == order
    assert legal > 100


def test_a_damaged_record_replays_or_is_unreadable():
    dice, refused = Random(2), 0
    odd = [
        None,
        True,
        -1,
        1.5,
        10**30,
        "",
        "x",
        [],
        [[]],
        [[1]],
        [[1, 2]],
        ["", ""],
        {},
        {"how": 1},
    ]
    for _ in range(400):
        fields = {
            **GAMES[9]["record"],
            dice.choice([*GAMES[9]["record"], "ending"]): dice.choice(odd),
        }
        data = bytearray(json.dumps(fields).encode())
        if dice.random() < 0.4:
            data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            assert state_after(read_record(bytes(data)), 5)["turn"] <= 5
        except Unreadable:
            refused += 1
    assert 100 < refused < 400
    with pytest.raises(Unreadable):
        read_record("[" * 100_000)


def test_a_resignation_shows_only_at_the_end():
    record = replace(RECORDS[0], turns=50, ending=Ending(1, "resigned"))
    record = read_record(json.dumps(record.as_json()))
    assert [state_after(record, turn)["result"] for turn in (49, 50, 999)] == [None, 1, 1]


def test_seeking_in_any_order_gives_the_same_states():
    replay = Replay(RECORDS[0])
    for turn in (613, 0, 401, 399, 200, 1, 612):
        list(replay.seek(turn))
        assert replay.game.view(1).rows == state_after(RECORDS[0], turn)["sides"][1]["board"]


@pytest.mark.parametrize("seed", range(4))
def test_opening_eyes_in_steps_gives_the_same_game(seed):
    army = read_army(
        "w ** 1 0 0 40\ntv v! 1 0 2 2\nfb A1 9 99 1 1\nfbx C3 9 9 1 1\ni oo 5 30 9 9\n"
        "gi ## 9 24 1 1"
    )
    setups = generate(army, seed), generate(army, seed + 10)
    plain, stepped = Game(setups, seed), Game(setups, seed, defers_sight=True)
    assert not stepped.view(0).enemies
    steps = [stepped.view(0) for _ in stepped.work_out_sight()]
    assert len(steps) == 2 * 2 * 12  # twice for each eye of each side
    assert plain.view(0).enemies
    for game in (plain, stepped):
        game.order(0, "AbjJL")
        game.order(1, "CbjJH")
    for _ in range(30):
        assert [stepped.view(side) for side in (0, 1)] == [plain.view(side) for side in (0, 1)]
        plain.play_turn()
        stepped.play_turn()
