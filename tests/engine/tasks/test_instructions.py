from itertools import product

import pytest

from engine.errors import NotAllowed, Unreadable
from engine.objects import read_army
from engine.orders import read_order
from engine.tasks import Aim, Task, describe_instruction, read_instruction
from tests.engine.tasks.play import at, drawn

VIEW = drawn("ABDY#").view
AWKWARD = read_army("f *1 5 2 1 1\nf ,1 5 2 1 1\nf g1 5 2 1 1\nb !1 5 2 1 1\nfi TT 5 2 1 1\n")
AWKWARD_VIEW = drawn("*,g!T", "T", AWKWARD).view


def chars(instruction):
    return "".join(kind.char for kind in instruction.men)


@pytest.mark.parametrize("view", [VIEW, AWKWARD_VIEW])
def test_every_order_of_1985_keeps_its_meaning_and_no_other_passes_for_one(view):
    legal = 0
    for length in range(1, 5):
        for text in map("".join, product("a*!,gdepbfJ2n", repeat=length)):
            try:
                order = read_order(view.army, text)
            except (Unreadable, NotAllowed):
                order = None
            try:
                instruction = read_instruction(view, text)
            except (Unreadable, NotAllowed):
                instruction = None
            if order and view.man(order.kind.char):
                legal += 1
                assert instruction == ((order.kind,), order.program, None, True)
            else:
                assert not (instruction and instruction.is_classic)
    assert legal > 50


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("aL4j", "A: go right, else step down x4"),
        ("y,a,a", "A Y: stand and fight"),
        ("*faJ", "A B D Y: fight, else go down"),
        ("!d", "A B D: defend your goal"),
        ("*ey", "A B D: escort Y"),
        ("a,c,#x", "A: explore until their goal is in sight"),
        ("a,bp", "A B: take a post that you choose"),
        ("!,yg", "A B D Y: go to a place that you choose"),
    ],
)
def test_groups_and_tasks_are_read_and_described(text, words):
    assert describe_instruction(read_instruction(VIEW, text)) == words


def test_a_group_gets_one_ordinary_order_each():
    assert read_instruction(VIEW, "a,y2jL").orders == ["A2jL", "Y2jL"]


def test_going_needs_a_place():
    asked = read_instruction(VIEW, "ag")
    sent = asked.to(at(12, 7))
    assert (asked.needs_place, sent.needs_place, sent.orders) == (True, False, [])
    assert describe_instruction(sent) == "A: go to row 12, column 7"


def test_a_post_needs_a_place_and_stays_a_post():
    asked = read_instruction(VIEW, "!p")
    assert asked.needs_place
    assert describe_instruction(asked.to(at(5, 23))) == "A B D: take a post at row 5, column 23"


def test_a_mans_own_character_wins():
    assert chars(read_instruction(AWKWARD_VIEW, "*x")) == "*"
    assert chars(read_instruction(AWKWARD_VIEW, "!x")) == "!"
    both = read_instruction(AWKWARD_VIEW, "g,,g")
    assert (chars(both), both.task) == (",g", Task(Aim.GO))


@pytest.mark.parametrize(
    ("view", "text", "message"),
    [
        (VIEW, "", "the order is empty"),
        (VIEW, "a,", "a comma needs another man after it"),
        (VIEW, "a,qJ", "you have no man 'q'"),
        (VIEW, "a,.J", ". takes no orders"),
        (VIEW, "cd", "C is not on the board"),
        (VIEW, "ae", "e needs the man to escort"),
        (VIEW, "ae*", "you have no man '*' to escort"),
        (VIEW, "aez", "Z is not on the board"),
        (VIEW, "aea", "A cannot escort himself"),
        (VIEW, "adJ", "nothing may follow the task d"),
        (VIEW, "aJd", "'d' is no command"),
        (VIEW, "#x", "# cannot move"),
        (drawn("Y#").view, "!d", "you have nobody who can move and fight"),
        (AWKWARD_VIEW, "gd", "you have no goal to defend"),
    ],
)
def test_errors_say_what_is_wrong(view, text, message):
    with pytest.raises((Unreadable, NotAllowed)) as raised:
        read_instruction(view, text)
    assert str(raised.value) == message
