"""No screen is drawn before it has loaded, nor halfway through."""

import asyncio

import pytest

from door.model.names import is_reserved, is_well_formed
from door.store.database import Unavailable
from door.ui.toolkit.keytable import key
from door.ui.toolkit.pages import Subpage
from door.ui.toolkit.panel import line


class TwoReads(Subpage):
    fails = False

    async def shown(self):
        self.first = self.second = "unread"
        for name in ("first", "second"):
            self.window.touch()
            await asyncio.sleep(0.002)
            setattr(self, name, "read")
            if self.fails:
                raise Unavailable("the database is away")

    @key("r")
    def reload(self):
        return self.shown()

    def body(self):
        self.drawn.append((self.first, self.second))
        return [line("loaded")]


@pytest.fixture
async def opened(door):
    ada = await door.connect("ada")
    screen = TwoReads(ada.handler)
    screen.drawn = []
    return ada, screen


async def test_a_screen_is_not_drawn_between_two_awaits(door, opened):
    ada, screen = opened
    ada.handler.show(screen)
    await ada.type("r")
    assert set(screen.drawn) == {("read", "read")} and ada.shows("loaded")


async def test_a_screen_that_cannot_load_gives_way_to_the_last(door, opened):
    ada, screen = opened
    screen.fails = True
    ada.handler.show(screen)
    await door.settle()
    assert ada.shows("The database is away") and ada.shows("fight") and not screen.drawn


async def test_every_word_of_the_lobby_is_reserved_and_leads_somewhere(door):
    for link in (await door.connect("ada")).handler.guide.links:
        for word in link.words.split():
            assert is_reserved(word) or not is_well_formed(word)
            ada = await door.connect("ada")
            before = ada.text
            await ada.type(f"{word}\r")
            assert ada.text != before and not ada.shows("no player called")
            await ada.drop()
