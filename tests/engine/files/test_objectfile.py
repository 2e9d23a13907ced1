import pytest

from engine.errors import NotAllowed, Unreadable
from engine.files.objectfile import is_object_file, read_object_file
from tests.samples import NICE, NICE_FILE, STANDARD


def test_content_tells_an_object_file_from_a_setup_file():
    assert is_object_file(STANDARD.text)
    assert not is_object_file(NICE_FILE)
    assert not is_object_file(NICE.picture)
    assert not is_object_file('"digits"\nf A 1 2 3 4\n')


def test_a_title_is_skipped_and_told():
    army, notes = read_object_file("Army of 1985\n\n" + STANDARD.text)
    assert army == STANDARD
    assert notes == ["line 1: skipped the text above the first object"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("f B1 9 3 1", "max is missing"),
        ("f B1 9 3 1 1 brave", "extra text 'brave'"),
        ("q B1 9 3 1 1", "unknown flag 'q'"),
        ("f B1 -9 3 1 1", "life must not be negative"),
        ("f B1 9 3 2 1", "max 1 is below min 2"),
        ("f A2 9 3 1 1", "the character A is used twice"),
        ('f "1 9 3 1 1', '" cannot stand for an object'),
    ],
)
def test_an_error_names_the_line_as_the_file_has_it(line, error):
    with pytest.raises(Unreadable, match=f"^line 4: {error}"):
        read_object_file(f"Subject: my army\n\nf A1 9 3 1 1\n{line}\n")


def test_a_mistake_in_the_first_kind_is_not_taken_for_a_title():
    with pytest.raises(Unreadable, match=r"^line 1: life must be a whole number"):
        read_object_file("f A1 nine 3 1 1\ngi ## 1 1 1 1\n")


@pytest.mark.parametrize("padding", ["\n" * 2000, "#" * 32_000])
def test_size_is_limited(padding):
    with pytest.raises(NotAllowed, match="at most 32,000 characters and 2,000 lines"):
        read_object_file(STANDARD.text + padding)
