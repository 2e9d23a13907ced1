import pytest

from door.model.terms import Terms
from door.term.spans import text_of
from door.term.styles import Style
from door.ui.boardview.army_table import _tally_row, man_row
from engine.tasks import Doing
from engine.view import Tally

HALF_A_PANEL = 14


@pytest.mark.parametrize(
    ("doing", "shown"),
    [
        ("exploring", "explore"),
        ("escorting B", "escort B"),
        ("on his way", "going"),
        ("by an enemy!", "enemy!"),
        ("at a wall", "at wall"),
        ("no way known", "no way"),
        ("blocked by G", "blocked"),
        ("idle: saw all", "idle"),
        ("on guard", "on guard"),
    ],
)
def test_with_two_men_to_a_row_a_doing_is_still_whole_words_that_tell(doing, shown):
    kind = Terms.shipped("standard").army.find("A")
    spans = man_row(kind, kind.life, Doing(doing), Style.PLAIN, HALF_A_PANEL)
    assert text_of(spans[-1]).strip() == shown


def test_a_long_tally_does_not_read_as_one_number():
    spans = _tally_row("fighters", Tally(6, 360), Tally(10, 600))
    assert "".join(map(text_of, spans)).split() == ["fighters", "6,", "360", "hp", "10/600hp"]
