import pytest

from door.model.terms import Terms
from door.term.spans import text_of
from door.term.styles import Style
from door.ui.boardview.army_table import man_row
from engine.tasks import Doing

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
