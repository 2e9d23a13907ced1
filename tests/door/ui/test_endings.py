"""What each viewer is told when a game ends, and that all of it fits."""

import pytest

from door.matches.outcome import How, Outcome
from door.model.campaign import missions
from door.model.spec import Raid
from door.term.spans import text_of
from door.term.widths import width
from door.ui.toolkit.panel import Panel
from engine.replay import Replay
from engine.view import Stats
from tests.samples import RECORDS
from tests.support.door import WINNING_ORDER, control
from tests.support.raids import RESIGN, leave_unplayed

DEFENCE = next(mission.name for mission in missions().values() if mission.attackers)


@pytest.mark.parametrize(
    ("how", "viewer", "raid", "words"),
    [
        (How.RESIGNED, 1, None, "You resigned."),
        (How.RESIGNED, 0, None, "bob resigned."),
        (How.CLAIMED, 1, None, "You stayed away."),
        (How.PLAYED, 1, None, "Your goal has fallen."),
        (How.PLAYED, None, None, "bob's goal has fallen."),
        (How.PLAYED, 0, Raid(9, fort=9), "Their goal has fallen."),
        (How.PLAYED, 0, Raid(9, mission="outpost"), "Their goal has fallen."),
        (How.PLAYED, 0, Raid(9, mission=DEFENCE), "Every attacker has fallen."),
        (How.PLAYED, None, Raid(9), "The fort has fallen."),
    ],
)
def test_the_reason_is_worded_for_its_viewer_and_its_kind_of_match(how, viewer, raid, words):
    last = Replay(RECORDS[0]).game.view(0)._replace(theirs=Stats())
    assert Outcome(0, how).reason(("ada", "bob"), last, viewer, raid) == words


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
async def test_the_banner_has_the_result_and_what_next_and_leaves_the_board_clear(door, size):
    ada, bob = await door.duel(size=size)
    await ada.type(WINNING_ORDER)
    await door.advance(200)
    assert ada.shows("You won") and ada.shows("bob's goal has fallen.")
    assert bob.shows("You lost") and bob.shows("Your goal has fallen.")
    assert (ada.board, ada.shows("r rematch")) == (ada.participant.view.rows, True)


async def test_a_raid_offers_no_draw(door):
    ada = await door.connect("ada", "raid nice")
    await ada.type(control("C"))
    assert (ada.shows("r resign"), ada.shows("a draw")) == (True, False)


async def test_the_summary_says_who_died(door):
    ada, bob = await door.duel()
    await ada.type("afa4j\r")
    await door.advance(300)
    loser, winner = (ada, bob) if not ada.participant.view.man("A") else (bob, ada)
    await loser.type(*RESIGN, "s")
    await winner.type("s")
    assert loser.shows("lost A;") and loser.shows("loses A (fighter)")
    assert winner.shows("lost 1 fighter.") and winner.shows("loses a fighter")


@pytest.mark.parametrize("size", [(50, 30), (80, 24), (128, 30), (178, 50)])
async def test_no_row_beside_a_board_is_cut_even_with_the_longest_names(door, size, monkeypatch):
    cut, draw = set(), Panel._draw

    def noting(panel, index, spans):
        text = "".join(map(text_of, spans)).rstrip()
        if width(text) > panel.columns:
            cut.add(text)
        draw(panel, index, spans)

    ada, bob = await door.match("a" * 16, "b" * 16, size=size)
    monkeypatch.setattr(Panel, "_draw", noting)
    for player in (ada, bob):
        await player.type("*x\r", control("F"), "*\r", control("L"))
    watcher = await door.connect("eve", "watch " + "a" * 16, size=size)
    await door.advance(60, step=4)
    assert watcher.shows("v side")
    for keys in ("?", "?", "?", "?", "?", "?", "ag\t", control("C"), "v", control("C"), "v"):
        await ada.type(keys)
    await bob.type(control("P"), *RESIGN)
    await ada.type("v", "v", "n", "$")
    editor = await door.connect("eve", "edit nice", size=size)
    await editor.type("pz", "12")
    assert cut == set()


@pytest.mark.parametrize("command", ["raid nice", "daily", "campaign 7"])
async def test_a_replay_says_who_lost_a_raid_and_not_that_a_fort_won(door, command, monkeypatch):
    leave_unplayed(monkeypatch)
    ada = await door.connect("ada", command)
    await ada.type("\r")
    await door.advance(4)
    await ada.type(*RESIGN)
    replay = await door.connect("ada", "replay 1")
    await door.advance_until(lambda: replay.shows("ada lost"), seconds=20)
    assert not replay.shows(" won")
