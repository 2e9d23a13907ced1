"""The pages that a link leads to. Looking at one changes nothing, and needs no account."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import islice
from string import Template
from typing import NamedTuple

from aiohttp import web

from door.base.errors import Refused, sentence
from door.matches.archive import read_game_number
from door.model import shipped
from door.model.accounts import Account
from door.model.events import EventState
from door.services import Services
from door.term.styles import Style
from door.ui.boardview.board import tiles_of
from door.ui.event_tables import terms_text
from door.web.assets import text_of
from door.web.canvas import BrowserCanvas, as_json
from engine.board import CELLS, COLS, ROWS
from engine.text import counted
from engine.view import ENEMY

_MOTTO = "Build a maze. Hide your goal. Storm theirs."
_NAMES_SHOWN = 12


class Card(NamedTuple):
    """What a page says, and what its one button does."""

    title: str
    description: str
    button: str = "Play"
    command: Sequence[str] = ()
    more: str = ""  # HTML


@dataclass(frozen=True)
class Pages:
    _use: Services
    _fingerprint: str  # of the host key

    async def home(self, request: web.Request, viewer: Account | None) -> Card:
        roster = self._use.lobby.roster
        names = [*dict.fromkeys(each.name for each in islice(roster.listing(), _NAMES_SHOWN))]
        who = ", ".join(names) + (" and more" if len(roster) > _NAMES_SHOWN else "")
        more = Template(text_of("home.html")).substitute(
            who=escape(f"On now: {who}." if who else "Nobody else is on. The computer always is."),
            ssh=escape(self._use.common.address.ssh()),
            fingerprint=escape(self._fingerprint),
        )
        about = "David I. Bell's maze game of 1985, for two. Play a friend or the computer."
        return Card(_MOTTO, about, more=more)

    async def invitation(self, request: web.Request, viewer: Account | None) -> Card:
        code = request.match_info["code"]
        host, terms = self._use.friends.describe(code)
        needs = self._use.logins.entry.what_friends_need
        about = f"{_MOTTO} You need {needs}, and a maze is ready for you: {terms}."
        return Card(f"{host} challenges you", about, "Accept", ["accept", code])

    async def daily(self, request: web.Request, viewer: Account | None) -> Card:
        daily = await self._use.progress.daily(viewer)
        about = f"{daily.line} It is the same for everybody, and one attempt counts.".strip()
        if best := next(iter(daily.standings), None):
            about += f" {best.name} leads, with {counted(best.turns, 'turn')}."
        return Card("Today's fort", about, "Raid it", ["daily"])

    async def fort(self, request: web.Request, viewer: Account | None) -> Card:
        fort = await self._use.forts.find(viewer, int(request.match_info["id"]))
        about = f"A fort by {fort.author}. " if fort.author else f"{fort.line or 'A fort.'} "
        about += f"Par is {counted(fort.par, 'turn')}. " if fort.par else ""
        if fort.holder and fort.best:
            about += f"{counted(fort.clears, 'clear')} in {counted(fort.raids, 'raid')}; "
            about += f"{fort.holder} did it in {counted(fort.best, 'turn')}."
        else:
            about += "Nobody has cleared it yet."
        return Card(fort.name, about, "Raid it", ["raid", f"0{fort.id}"])  # no fort's name

    async def event(self, request: web.Request, viewer: Account | None) -> Card:
        event = await self._use.events.view(request.match_info["name"], viewer)
        summary, left = event.summary, counted(int(event.seconds_left // 60) + 1, "minute")
        when = {EventState.UPCOMING: f"starts in {left}", EventState.RUNNING: f"ends in {left}"}
        about = f"An event that {when.get(event.state, 'is over')}, with "
        about += f"{counted(summary.players, 'player')}: {terms_text(event)}."
        if event.state is EventState.FINISHED:
            return Card(summary.name, about)
        code = request.query.get("code")
        return Card(summary.name, about, "Join", ["join", summary.name, *filter(None, [code])])

    async def game(self, request: web.Request, viewer: Account | None) -> Card:
        id, turn = read_game_number(request.match_info["id"]), request.query.get("turn", "")
        game = (await self._use.archive.playback(id, viewer)).summary
        winner = next((f"{side.name} won" for side in game.sides if side.outcome == "won"), None)
        about = (
            f"A replay of game {id}. {winner or 'It ended'} after {counted(game.turns, 'turn')}."
        )
        title = " v ".join(side.name for side in game.sides)
        return Card(title, about, "Watch", ["replay", str(id), *filter(None, [turn])])


def missing(refusal: Refused) -> Card:
    return Card("Nothing here", sentence(refusal), "Play anyway")


def render(card: Card) -> str:
    words = {"title": card.title, "description": card.description, "button": card.button}
    words |= {"command": shlex.join(card.command), "backdrop": _backdrop()}
    words["styles"] = " ".join(style.name.lower() for style in Style)
    escaped = {name: escape(text) for name, text in words.items()}
    return Template(text_of("page.html")).substitute(escaped, more=card.more)


@cache
def _backdrop() -> str:
    """The tiles of two mazes that everybody has."""
    tiles, canvas = tiles_of(shipped.armies()[shipped.STANDARD]), BrowserCanvas(0, 0, False)
    mine, theirs = (shipped.pictures()["nice"], shipped.pictures()["warren"])
    cells = [tiles[ord(" ")]] * CELLS
    for row, col, char in _objects(mine):
        cells[row * COLS + col] = tiles[ord(char)]
    for row, col, char in _objects(theirs):
        cells[(ROWS - 1 - row) * COLS + col] = tiles[ord(char) + ENEMY]
    canvas.paint(enumerate(cells))
    return as_json(canvas.changes()["tiles"])


def _objects(picture: str) -> list[tuple[int, int, str]]:
    lines = enumerate(picture.split("\n"))
    return [(row, col, char) for row, line in lines for col, char in enumerate(line)]
