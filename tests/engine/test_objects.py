import pytest

from engine.errors import Unreadable
from engine.objects import read_army
from tests.samples import STANDARD, UNUSUAL


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("f A1 5 2 1", "max is missing"),
        ("f A1 5 2 1 1 fighter", "extra text"),
        ("q A1 5 2 1 1", "unknown flag"),
        ("f A1 -5 2 1 1", "life must not be negative"),
        ("f A1 5 two 1 1", "view must be a whole number"),
        ("f A1 5 2 2 1", "max 1 is below min 2"),
        ("f *1 5 2 1 1", "used twice"),
        ('f "1 5 2 1 1', "cannot stand for an object"),
        ("f ABC 5 2 1 1", "one or two ASCII"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(line, cause):
    with pytest.raises(Unreadable, match=f"line 3: .*{cause}"):
        read_army(f"  # a comment\nw ** 1 0 0 9 # wall\n{line}\n")


def test_a_file_holds_1_to_25_kinds():
    lines = [f"f {chr(65 + at)} 1 1 0 1" for at in range(26)]
    assert len(read_army("\n".join(lines[:25])).kinds) == 25
    with pytest.raises(Unreadable, match="line 26"):
        read_army("\n".join(lines))
    with pytest.raises(Unreadable, match="no objects"):
        read_army("# nothing\n")


def test_a_max_above_1_makes_a_kind_inert_and_a_mans_life_is_at_least_1():
    (kind,) = read_army("fb A 0 1 0 2").kinds
    assert (kind.flags, kind.life, kind.shown, kind.takes_orders) == ("i", 1, " ", False)


def test_lower_case_stands_for_a_capital_only_where_it_is_unused():
    assert STANDARD["a"].char == "A"
    assert (UNUSUAL["a"].char, UNUSUAL["A"].char) == ("a", "A")
    assert UNUSUAL.find("O") is None
