import re
import textwrap
from pathlib import Path
from random import Random

import pytest

from engine.errors import Unreadable
from engine.sidegames import gopicture
from engine.sidegames.goboard import MAX_CAPTURES, NO_MOVE, PASS, Move, Point, Position
from engine.sidegames.gocode import Symbols, decode, encode

USUAL = Symbols()
ZEROS = "0" * 200
CODE = "6" + "0" * 179 + "8" + "0000003" + "0000012" + "1" + "0119"
PICTURE = decode(CODE, USUAL)


def edited(number, change):
    lines = PICTURE.split("\n")
    lines[number - 1] = change(lines[number - 1])
    return "\n".join(lines)


def random_position(dice):
    return Position(
        tuple(dice.choices(list(Point), [dice.random() for _ in Point], k=361)),
        dice.choice([0, dice.randrange(400), MAX_CAPTURES]),
        dice.randrange(400),
        dice.random() < 0.5,
        dice.choice([NO_MOVE, PASS, Move(dice.randint(1, 19), dice.randint(1, 19))]),
    )


def random_symbols(dice):
    chars = dice.sample(r"XxOo.+#@*-|\]^:012AT●○", 4)
    return Symbols(*chars, border=dice.choice([char for char in "#|*-=+B" if char not in chars]))


def test_the_layout_of_the_code():
    lines = PICTURE.splitlines()
    assert lines[2].startswith("19 # X O . ")
    assert lines[20].endswith(" . . O #")
    assert lines[22:] == ["To move: white", "Last move: A19", "Captured: black 3, white 12"]


def test_zeros_are_an_empty_board_with_its_handicap_points():
    lines = decode(ZEROS, USUAL).splitlines()
    assert [line[:2] for line in lines if "+" in line] == ["16", "10", " 4"]
    assert lines[5] == "16 # . . . + . . . . . + . . . . . + . . . #"
    assert "".join(lines).count(".") == 361 - 9


def test_any_position_survives_the_round_trip_in_any_symbols():
    for seed in range(200):
        dice = Random(seed)
        position, symbols = random_position(dice), random_symbols(dice)
        code = encode(gopicture.draw(position, symbols), symbols)
        assert re.fullmatch("[0-9a-f]{200}", code)
        assert gopicture.read(decode(code, USUAL), USUAL) == position


def test_the_example_in_the_docs_is_true():
    page = (Path(__file__).parents[2] / "docs/side-doors.md").read_text()
    picture, code = re.findall("```text\n(.*?)```", page, re.DOTALL)
    assert decode(code, USUAL) == picture


@pytest.mark.parametrize(
    "picture",
    [
        PICTURE.replace("\n", "\r\n"),
        PICTURE.replace("\n", "\r"),
        PICTURE.replace("\n", " \t\n\n"),
        PICTURE.replace(" ", "\t"),
        PICTURE.replace(" ", ""),
        PICTURE.replace("#", ""),
        PICTURE.replace(" #\n", " # 7\n"),
        PICTURE.rstrip(),
        PICTURE.lower(),
        PICTURE + "\x1a",
        textwrap.indent(PICTURE, "\t  "),
        edited(25, lambda _: "3 12"),
        edited(25, lambda _: "12 white and 3 black stones captured"),
    ],
    ids=range(13),
)
def test_a_picture_reads_the_same_however_it_was_saved(picture):
    assert encode(picture, USUAL) == CODE


def test_the_rows_and_two_counts_are_enough():
    assert encode(("." * 19 + "\n") * 19 + "0 0", USUAL) == ZEROS


@pytest.mark.parametrize("indent", ["", "    ", "\t", "> ", "> > "])
def test_a_code_survives_a_mailer(indent):
    mailed = textwrap.indent(textwrap.fill(CODE, 72), indent).replace("\n", " \r\n")
    assert decode(f"\n{mailed}\n\n", USUAL) == PICTURE


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("", "line 1: the board ends after 0 of its 19 rows"),
        (edited(7, lambda row: row.replace(".", "?", 1)), "line 7: '?' is not a point"),
        (edited(7, lambda row: row.replace(".", "", 1)), "line 7: a row has 19 points, and"),
        (edited(7, lambda row: ""), "line 25: the board ends after 18"),
        (edited(7, lambda row: f"{row}\n{row}"), "line 22: the board has more than 19 rows"),
        (edited(23, lambda _: "To move: red"), "line 23: black or white is to move"),
        (edited(24, lambda _: "Last move: I5"), "line 24: the last move is A1 to T19"),
        (edited(24, lambda _: "Last move: A20"), "line 24: the last move is A1 to T19"),
        (edited(25, lambda _: ""), "line 24: a last line is missing"),
        (edited(25, lambda _: "Captured: 3"), "line 25: expected the two counts"),
        (edited(25, lambda _: "-3 12"), "line 25: a count of captures is from 0"),
        (edited(25, lambda _: "3 " + "9" * 5000), "line 25: a count of captures is from 0"),
        (PICTURE + "Regards", "line 26: 'Regards' follows the captures"),
    ],
    ids=range(13),
)
def test_a_bad_picture_names_its_line(picture, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        encode(picture, USUAL)


@pytest.mark.parametrize(
    ("place", "text", "message"),
    [
        (60, "g", "line 2: a code is all hex digits, and 'g' is not one"),
        (60, "3", "line 2: character 61 of the code is 3, which stands for no pair"),
        (180, "1", "line 4: character 181 of the code is 1, which puts a stone beyond"),
        (181, "a", "line 4: character 182 of the code is a, where a decimal digit belongs"),
        (195, "2", "line 4: character 196 of the code must be 0"),
        (199, "5", "line 4: character 197 of the code begins a last move that is not on"),
        (0, "", "line 4: the code ends after 199 of its 200 characters"),
        (0, "00", "line 5: the code runs on past its 200 characters"),
    ],
)
def test_a_bad_code_names_its_line(place, text, message):
    code = textwrap.fill(ZEROS[:place] + text + ZEROS[place + 1 :], 50)
    with pytest.raises(Unreadable, match=re.escape(message)):
        decode(code, USUAL)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"black": "O"}, "black and white cannot both be O"),
        ({"border": "+"}, "handicap and border cannot both be +"),
        ({"empty": " "}, "empty must be one visible character"),
        ({"white": "oo"}, "white must be one visible character"),
        ({"black": "\x1b"}, "black must be one visible character"),
        ({"border": "1"}, "border cannot be a digit"),
    ],
)
def test_symbols_that_could_not_be_read_back_are_refused(choice, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        Symbols(**choice)


def test_handicap_points_may_look_like_any_other():
    assert decode(ZEROS, Symbols(handicap=".")).count(".") == 361
