"""A game with a player's own army starts in slices, and nobody is the worse for the wait."""

import pytest

from door.matches.state import Phase
from engine.game import Game
from tests.bench.pressure import FAR_SIGHTED
from tests.support.door import control

ARMY = "fx A1 9 47 1 1\ngi ## 99 0 1 1\n"  # A sees their two objects from anywhere


class Eyes:
    """Stay shut for as long as a test wants."""

    are_held = True

    async def open(self, door):
        self.are_held = False
        await door.app.common.background.finish(20)
        await door.settle()


@pytest.fixture
async def eyes(door, monkeypatch):
    eyes, work_out_sight = Eyes(), Game.work_out_sight

    def slowly(game):
        while eyes.are_held:
            yield
        yield from work_out_sight(game)

    await door.run("ada", "import -o far", ARMY)
    monkeypatch.setattr(Game, "work_out_sight", slowly)
    monkeypatch.setattr("door.base.background.Background.__len__", lambda _: 0)  # for `settle`
    monkeypatch.setattr("door.base.slices.SLICE_SECONDS", 0.0001)
    yield eyes
    await eyes.open(door)


async def test_others_play_on_while_a_game_starts_and_early_orders_count(door, eyes):
    cy, _ = await door.match("cy", "di")
    ada = await door.connect("ada", "war -o far recruit")
    await ada.type("gsy\r", "aJ\r")
    await door.advance(3)
    assert (cy.match.turn, ada.match.turn, ada.shows("Starting...")) == (3, 0, True)
    await eyes.open(door)
    await door.advance(1)
    view = ada.participant.view
    assert (view.turn, len(view.enemies), ada.shows("Starting")) == (1, 2, False)
    assert next(man for man in view.men if man.kind.moves).program


async def test_a_program_is_sent_a_whole_view_before_its_setup_is_answered(door, eyes):
    program = await door.connect("ada", "api", term=None)
    await program.send(type="challenge", name="recruit", army="far")
    assert [each["type"] for each in await program.send(type="setup")] == ["start"]
    assert await program.send(type="order", order="AJ") == []
    await eyes.open(door)
    view, status, *answers = program.messages()
    assert [(each["type"], each["request"]) for each in answers] == [
        ("ok", "setup"),
        ("ok", "order"),
    ]
    assert (view["turn"], len(view["enemies"]), status["phase"]) == (0, 2, "running")


async def test_a_game_that_is_paused_as_it_starts_stays_paused(door, eyes):
    ada = await door.connect("ada", "war -o far recruit")
    await ada.type("gsy\r", control("P"))
    await eyes.open(door)
    assert (ada.match.phase, len(ada.participant.view.enemies)) == (Phase.PAUSED, 2)


async def test_calling_a_game_off_ends_the_work_of_starting_it(door, eyes):
    ada, bob = [await door.connect(name, "api", term=None) for name in ("ada", "bob")]
    await ada.send(type="challenge", name="bob", army="far")
    await bob.send(type="accept")
    await ada.send(type="setup")
    await bob.send(type="setup")  # which starts it, so bob's answer waits
    told = await ada.send(type="resign")
    await door.app.common.background.finish(20)
    assert not door.app.common.background._running
    assert "end" in [each["type"] for each in told + ada.messages()]
    assert {"end", "ok"} <= {each["type"] for each in bob.messages()}


async def test_a_large_army_is_legible_from_the_editor_to_the_board(door):
    await door.run("ada", "import -o far", FAR_SIGHTED)
    ada = await door.connect("ada", "war -o far recruit")
    assert ada.shows("o(28)")
    editor = ada.handler.screen
    await ada.type("gsy\r")
    assert ada.shows("fighters 22/550hp")
    assert "No opponent" not in str(editor.heading(30))  # it may be drawn once more
