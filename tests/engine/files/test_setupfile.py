import pytest

from door.base.slices import at_once
from engine.errors import NotAllowed, Unreadable
from engine.files.report import report
from engine.files.setupfile import MAX_NAME, MAX_SETUPS, read_setup_file, write_setup_file
from tests.samples import DATA, NICE, NICE_FILE, STANDARD

KNOWN = "".join(kind.char for kind in STANDARD.kinds)


def read(text, name="file"):
    """The pictures by name, and the report on them."""
    found = at_once(read_setup_file(text, name, KNOWN))
    return dict(each.drawing for each in found), at_once(report(found, STANDARD))


def picture(*rows):
    return "\n".join([*rows, *[""] * (10 - len(rows))])


def test_empty_rows_and_rows_that_begin_with_a_hash_or_an_x_are_part_of_a_picture():
    assert read('"a"\n# ***\n\nX **\n') == ({"a": picture("# ***", "", "X **")}, [])


def test_a_picture_ends_at_the_next_name_and_may_be_empty():
    assert read('"a"\n**\n"b"\n"c\n *')[0] == {
        "a": picture("**"),
        "b": picture(),
        "c": picture(" *"),
    }


def test_a_bare_picture_takes_the_name_of_its_file():
    assert read(NICE.picture, "my maze.war") == ({"my maze": NICE.picture}, [])


def test_a_picture_drawn_for_another_army_is_kept_as_it_is():
    pictures, notes = read('"other"\n%%%%%%%%%%%%%%%%%%%%%% Q\n')
    assert pictures == {"other": picture("%" * 22 + " Q")}
    assert notes == [
        "\"other\": row 0, column 0 '%'; row 0, column 1 '%'; row 0, column 2 '%'; "
        "and 19 more: the army has no such object, and * is the wall",
        "\"other\": row 0, column 23 'Q': the army has no such object",
    ]


def test_an_export_is_taken_back_even_if_it_looks_like_words():
    pictures = {"few men": picture("Q R S", "T U V")}
    assert read(write_setup_file(pictures.items()))[0] == pictures


def test_later_setups_of_one_name_are_renamed_around_names_in_use():
    pictures, notes = read('"a"\n*\n"a"\n**\n"a-2"\n***\n')
    assert pictures == {"a": picture("*"), "a-3": picture("**"), "a-2": picture("***")}
    assert notes == ['"a-3": renamed, as an earlier setup in the file is called "a"']


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ("A  A", "row 0, column 0 'A': drawn twice, so it moved to the later spot"),
        ("*" + " " * 48 + "*", "row 0, column 49 '*': beyond column 47"),
        ("***\N{FULL BLOCK}" * 6, "row 0, column 3 '\\u2588'; row 0, column 7"),
        ('* "*', "row 0, column 2 '\"': an object is a printable ASCII character"),
        (" *\n*", "row 1, column 0 '*': that wall would seal off part of the home"),
        ("+ + +", "row 0, column 4 '+': a setup holds at most 2 of +"),
        ("*\n" * 11, "row 10 and on: left out, as a picture has 10 rows, and this one has 11"),
    ],
)
def test_what_is_dropped_or_moved_is_told_with_its_place_and_reason(rows, note):
    [told] = read(f'"a"\n{rows}')[1]
    assert told.startswith(f'"a": {note}')


@pytest.mark.parametrize("name_line", ["", '"a"\n'])
@pytest.mark.parametrize(
    ("drawn", "cause"),
    [
        (NICE.picture.replace("*", "#"), "# is the goal, and * is the wall"),
        (NICE.picture.translate({35: "*", 42: "#"}), "# is the goal, and * is the wall"),
        ("#####\n# A #\n", "# is the goal, and * is the wall"),
        (NICE.picture.replace("*", "X"), "a setup holds only 1 of X, and * is the wall"),
        (NICE.picture.replace("*", "@"), "the army has no such object, and * is the wall"),
        (("\N{FULL BLOCK}" * 9 + "  \n") * 3, "the army has no such object, and * is the wall"),
        (NICE.picture.replace(" ", "."), ". is a kind of wall, and open ground is a blank"),
    ],
    ids=range(7),
)
def test_a_maze_drawn_in_other_characters_is_told_what_they_mean(name_line, drawn, cause):
    notes = read(name_line + drawn)[1]
    assert any(note.endswith(cause) for note in notes) and "twice" not in "".join(notes)


POSTS = "o---" * 16 + "o\n" + ("|   | G " + "    " * 14 + "|\n" + "o   " * 15 + "o---o\n") * 16


def test_a_named_picture_with_letters_for_posts_is_told_its_height():
    assert any(note.endswith("this one has 33") for note in read('"mouse"\n' + POSTS)[1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NICE.picture + "\n****\n\n", "this picture has 11 rows, and a home has 10"),
        ("\n" + "# ## # ####\n" * 300, "this picture has 300 rows, and a home has 10"),
        ("my best\n" + NICE.picture, "11 rows, and a home has 10; if the first is its name, .*"),
        (("** " * 100 + "\n") * 5, "this picture is 299 columns wide, and a home has 48"),
        (POSTS, "this picture has 33 rows, and a home has 10"),
        (POSTS.replace("o", "+"), "this picture has 33 rows, and a home has 10"),
        (POSTS.replace("---", "   "), "this picture has 33 rows, and a home has 10"),
        ("It was a dark night.\n" * 11, "this is not a setup file: .*"),
    ],
    ids=range(8),
)
def test_a_picture_that_is_too_large_is_told_its_size(text, cause):
    with pytest.raises(Unreadable, match=f"{cause}$"):
        read(text)


def test_a_long_name_is_cut():
    pictures, notes = read(f'"{"n" * 100}"\n*')
    assert list(pictures) == ["n" * MAX_NAME]
    assert "its name was cut" in notes[0]


def test_a_squeezed_file_gets_a_line_for_each_setup_and_not_for_each_cell():
    pictures, notes = read((DATA / "boards-squeezed.war").read_text())
    assert len(pictures) == len(notes) == 8
    assert notes[2] == (
        "\"teeth\": row 5, column 0 '*'; row 6, column 0 '*': "
        "that wall would seal off part of the home"
    )


def test_a_long_report_is_summed_up():
    notes = read("".join(f'"{number}"\n* ?\n' for number in range(100)))[1]
    assert len(notes) == 25
    assert notes[-1].startswith("and 76 more notes on 76 setups;")


def test_checking_stops_once_the_sum_is_past_meaning_anything():
    pictures, notes = read("".join(f'"{n}"\n' + ("?" * 48 + "\n") * 10 for n in range(100)))
    assert len(pictures) == 100
    assert notes[-1].startswith("and 20,160 more notes on 42 setups, with 34 more not checked;")


def test_a_file_holds_a_thousand_setups():
    text = "".join(f'"{number}"\n*\n' for number in range(MAX_SETUPS))
    assert len(read(text)[0]) == 1000
    with pytest.raises(NotAllowed, match="more than 1,000 setups"):
        read(text + NICE_FILE)


def test_writing_gives_ten_rows_and_reads_back():
    pictures = read(NICE_FILE + '"short"\n#  \n')[0]
    written = write_setup_file(pictures.items())
    assert written == f'"nice"\n{NICE.picture}\n"short"\n#' + "\n" * 10
    assert read(written)[0] == pictures
