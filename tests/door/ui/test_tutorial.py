import pytest

from door.ui.learning.tutorial import COURSE
from tests.support.door import RIGHT, control

WORDS_A_SECOND, KEYS_A_SECOND = 200 / 60, 2
AS_TAUGHT = [
    *("ag" + RIGHT * 6 + "\r", "!g\t\r", "aey\ryg7j\r", "ax\r", "*d\r", "9Lkp#m"),
    *("!p4j\r", "*x\r", "a4l\r", "aLJ\r", "afaJ\r", "ybjJ\r"),
]


async def at_lesson(door, number):
    ada = await door.connect("ada", "tutorial")
    await ada.type(control("N") * number)
    return ada


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
async def test_doing_as_taught_takes_five_minutes_with_time_to_read_and_type(door, size):
    ada = await door.connect("ada", size=size)
    assert ada.shows("New here?")
    await ada.type("tutorial\r")
    for number, (lesson, keys) in enumerate(zip(COURSE, AS_TAUGHT, strict=True), 1):
        text, praise = (lesson.text, lesson.praise) if lesson else ("word " * 45, "word " * 15)
        await door.advance(len(text.split()) / WORDS_A_SECOND + len(keys) / KEYS_A_SECOND)
        assert ada.shows(f"{number}/12") and (not lesson or ada.shows(text))
        assert not ada.shows("Well done") and not ada.shows("did not work out")
        await ada.type(keys)
        if ada.shows("Destroy their goal"):
            await door.advance_until(lambda: "#" in "".join(ada.board[14:20]), seconds=60)
            await ada.type("*g\t\r")
        await door.advance_until(lambda: ada.shows("Well done"), seconds=60)
        assert not lesson or (ada.shows(praise) and ada.shows("^N skip"))
        await door.advance(len(praise.split()) / WORDS_A_SECOND)
        await ada.type("\r")
    assert door.clock.now() < 300
    assert all(map(ada.shows, ("That is all.", "2 Campaign")))
    assert not ada.shows("New here?")
    assert await door.json("ada", "games") == []


@pytest.mark.parametrize(
    ("number", "keys", "advice"),
    [
        (0, "", "Type a, then g"),
        (2, "yg7j\r", "Y cannot fight back by himself"),
        (4, "", "That did not work out"),
        (6, "", "Type ! and p"),
        (8, "", "Type a, 4, l"),
        (10, "aJ\r", "He ran past without a shot!"),
        (11, "ybaJ\r", "That wall was your own!"),
    ],
)
async def test_whoever_is_stuck_or_trapped_is_helped(door, number, keys, advice):
    ada = await at_lesson(door, number)
    await ada.type(keys)
    await door.advance_until(lambda: ada.shows(advice), seconds=90)
    if number == 4:
        await door.advance(6)  # to read it
    assert ada.shows("^N skip"), "all of the advice fits the panel"
    await ada.type(AS_TAUGHT[number])
    await door.advance_until(lambda: ada.shows("Well done"), seconds=60)


async def test_tab_goes_first_to_the_mark(door):
    ada = await at_lesson(door, 2)
    await ada.type("aey\r", "yg\t")
    assert ada.shows("to the mark")
    await ada.type("\r")
    await door.advance_until(lambda: ada.shows("Well done"), seconds=60)
