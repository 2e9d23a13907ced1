import pytest

from tests.support.door import RIGHT, control

AS_TAUGHT = [
    *("ag" + RIGHT * 6 + "\r", "!g\t\r", "aey\ryg7j\r", "ax\r", "*d\r", "9Lkp#m", "*x\r"),
    *("a4l\r", "aLJ\r", "afaJ\r", "ybjJ\r"),
]


async def at_lesson(door, number):
    ada = await door.connect("ada", "tutorial")
    await ada.type(control("N") * number)
    return ada


@pytest.mark.parametrize("size", [(80, 24), (50, 30)])
async def test_doing_as_taught_passes_every_lesson_in_a_few_minutes(door, size):
    ada = await door.connect("ada", size=size)
    assert ada.shows("New here?")
    await ada.type("tutorial\r")
    for number, keys in enumerate(AS_TAUGHT, 1):
        await door.advance(2)
        assert ada.shows(f"{number}/11")
        assert not ada.shows("Well done")
        await ada.type(keys)
        if ada.shows("Destroy their goal"):
            await door.advance_until(lambda: "#" in "".join(ada.board[14:20]), seconds=60)
            await ada.type("*g\t\r")
        await door.advance_until(lambda: ada.shows("Well done"), seconds=60)
        await ada.type("\r")
    assert door.clock.now() < 330
    assert ada.shows("1 finds you a five-minute game")
    assert not ada.shows("New here?")
    assert await door.json("ada", "games") == []


@pytest.mark.parametrize(
    ("number", "keys", "advice"),
    [
        (0, "", "Type a, then g"),
        (2, "yg7j\r", "Y cannot fight back by himself"),
        (4, "", "That did not work out"),
        (7, "", "Type a, 4, l"),
        (9, "aJ\r", "He ran past without a shot!"),
        (10, "ybaJ\r", "That wall was your own!"),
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
