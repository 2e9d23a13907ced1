"""The lobby: whom do you want to fight, who is on, a short menu, and the common chat."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from door.errors import Refused
from door.news import News, Topic
from door.screens.account import AccountScreen
from door.screens.doors.menu import DOORS, ask_for_door, enter_door
from door.screens.frame.keytable import Reaction, key
from door.screens.frame.newsfeed import latest_rows
from door.screens.frame.pages import Page
from door.screens.frame.panel import BLANK, Row, beside, line, padded, paragraph, row, row_width
from door.screens.frame.prompts import EDITING_KEYS, completed, edited, input_row
from door.screens.frame.visit import Visit
from door.screens.games import GamesScreen
from door.screens.help import ManualScreen
from door.screens.ladder import LadderScreen
from door.screens.mazes import MazesScreen
from door.screens.opponents import name_opponent, opponent_names, resume
from door.screens.quick import QuickMatchScreen
from door.screens.terms import TermsScreen
from door.screens.tutorial.course import start_tutorial
from door.screens.watch import WatchListScreen
from door.term.styles import Style
from engine.bots import LEVELS

_TITLE = r"""
**     **    ****    ******    |  * ***** *******  * * ****
**  *  **   **  **   **   **   |A      * 2   *   Y***    #*
** *** **  ********  ******    |  **** * *** * *   * ******
**** ****  **    **  **  **    |Build a maze. Hide your goal. Storm theirs.
**     **  **    **  **   **   |David I. Bell's WAR of 1985, over SSH.
"""
_INKS = {"A": Style.MINE, "Y": Style.MINE, "2": Style.ENEMY, "#": Style.ENEMY}
_BRICK = Style.BLOCK_4
_MENU_COLUMNS = 27


class Entry(NamedTuple):
    word: str  # typing it as a name does the same
    label: str
    open: Callable[[Visit], Reaction]


def _showing(screen: Callable[[Visit], Page]) -> Callable[[Visit], None]:
    return lambda visit: visit.show(screen(visit))


MENU = {
    "1": Entry("quick", "Quick match", _showing(QuickMatchScreen)),
    "2": Entry("tutorial", "Tutorial", start_tutorial),
    "3": Entry("mazes", "My mazes", _showing(MazesScreen)),
    "4": Entry("", "Army and pace", _showing(TermsScreen)),
    "5": Entry("games", "My games", _showing(GamesScreen)),
    "6": Entry("ladder", "Ladder", _showing(LadderScreen)),
    "7": Entry("watch", "Watch", _showing(WatchListScreen)),
    "8": Entry("account", "Account", _showing(AccountScreen)),
    "9": Entry("scores", " and ".join(door.title for door in DOORS), ask_for_door),
    "0": Entry("manual", "Manual", _showing(ManualScreen)),
}
_WORDS: dict[str, Callable[[Visit], Reaction]] = {
    **{entry.word: entry.open for entry in MENU.values()},
    **{door.name: partial(enter_door, door=door) for door in DOORS},
    "resume": resume,
    "edit": lambda visit: visit.guide.to_editor(),
    "help": MENU["0"].open,
    "register": MENU["8"].open,
    "keys": MENU["8"].open,
    "q": Visit.quit,
}


def _title_row(text: str) -> Row:
    letters, rest = text.split("|")
    name = [(each, _BRICK if "*" in each else Style.PLAIN) for each in re.split("( +)", letters)]
    if "*" not in rest:
        return row(*name, (rest, Style.DIM if "Bell" in rest else Style.BOLD))
    return row(*name, *((each, _INKS.get(each, Style.DIM)) for each in re.split("([AY2#])", rest)))


TITLE = [_title_row(text) for text in _TITLE.strip().split("\n")]


class LobbyScreen(Page):
    title = "The lobby"
    about = (
        "Type the name of whom you want to fight, and Enter. recruit, sergeant and general are "
        "the computer, and always here. Somebody who is away is asked when they come. Add a "
        "line, as in 'ada tty2', to ask only there. New here? 2 is a five-minute tutorial."
    )

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._typed = ""
        self._unfinished = ""

    async def shown(self) -> None:
        self.hub.lobby.roster.bulletin.readers.add(self.visit.touch)
        await self._look_for_unfinished()

    async def _look_for_unfinished(self) -> None:
        account = self.visit.line.account.id
        self._unfinished = ""
        if games := await self.hub.matches.unfinished(account):
            other = games[0].sides[1 - games[0].sides_of(account)[0]].name
            self._unfinished = f"Your game with {other} is unfinished: Enter resumes it."
        elif await self.visit.bench.stored_draft():
            self._unfinished = "You left a maze in the editor: Enter resumes it."

    def hidden(self) -> None:
        self.hub.lobby.roster.bulletin.readers.discard(self.visit.touch)

    def hear(self, news: News) -> None:
        if news.topic is Topic.ALERT and news.who:  # an opponent may have resumed our game
            self.visit.inbox.post(self._look_for_unfinished)

    def heading(self) -> list[Row]:
        return [*TITLE, BLANK]

    def body(self) -> list[Row]:
        asked = input_row("Whom do you want to fight? ", self._typed, self.columns)
        self._cursor = (len(TITLE) + 1, row_width(asked))
        room = self.room - len(TITLE) - 1
        lists = max(len(MENU), room - 12)
        sides = zip_longest(self._menu(), self._who(lists), fillvalue=BLANK)
        rows = [
            asked,
            self._hint(),
            BLANK,
            *padded((beside(*each, _MENU_COLUMNS) for each in sides), lists),
        ]
        chat = latest_rows(self.visit, self.columns, room - lists - 2, with_chat=True)
        return [*rows, *[BLANK] * (len(chat) < 3), *chat]

    def draw(self) -> None:
        super().draw()
        if not self.visit.prompt:
            self.panel.point(*self._cursor)

    def status_rows(self, columns: int) -> list[Row]:
        unfinished = "" if self.visit.prompt else self._unfinished
        return paragraph(unfinished, columns, Style.WARNING) + super().status_rows(columns)

    def _hint(self) -> Row:
        me = self.visit.line
        return line(f"You are {me.account.name} on {me.tty}: {self.visit.bench.terms}.", Style.DIM)

    def _menu(self) -> list[Row]:
        account = self.visit.line.account
        nudges = {
            "2": "" if account.preferences.knows_tutorial else "  <- new here?",
            "8": ": register" if account.is_guest else "",
        }
        return [
            row((f"{digit} ", Style.ACCENT), entry.label, (nudges.get(digit, ""), Style.GOOD))
            for digit, entry in MENU.items()
        ]

    def _who(self, height: int) -> list[Row]:
        roster, start = self.hub.lobby.roster, self._typed.partition(" ")[0].lower()
        bots = [(bot, "bot", level.blurb) for bot, level in LEVELS.items() if bot.startswith(start)]
        fitting = (each for each in roster if each.account.name.lower().startswith(start))
        room = height - len(bots) - 1
        people = [
            (each.account.name, each.tty, "program, " * each.is_program + each.doing)
            for each in islice(fitting, room)
        ]
        width = max(len(name) for name, _, _ in [*people, *bots, ("WHO IS ON", "", "")])
        more = f"   ({len(roster)} in all)" if len(people) == room else ""
        return [line(f"{'WHO IS ON':{width}}  LINE     DOING{more}", Style.DIM)] + [
            row((name.ljust(width), Style.BOLD), f"  {tty:8} {doing}")
            for name, tty, doing in people + bots
        ]

    def takes_as_text(self, key: str) -> bool:
        return bool(self._typed) and key in MENU

    @key(*EDITING_KEYS, "esc")
    def typed(self, key: str) -> None:
        self._typed = "" if key == "esc" else edited(self._typed, key, 30).lstrip()

    @key(*MENU, help="choose from the menu, before a name is begun", crib="menu", label="0-9")
    def choose(self, key: str) -> Reaction:
        return MENU[key].open(self.visit)

    @key("tab", help="complete the name", crib="completes a name")
    def complete(self) -> None:
        self._typed = completed(self._typed, opponent_names(self.visit, self._typed))

    @key("enter", help="name that opponent; alone, resume an unfinished game")
    def submit(self) -> Reaction:
        answer, self._typed = self._typed.strip(), ""
        if answer:
            command = _WORDS.get(answer.lower())
            return command(self.visit) if command else self._challenge(answer)
        if self._unfinished:
            return resume(self.visit)
        raise Refused("type a name first, or choose from the menu")

    async def _challenge(self, answer: str) -> None:
        await name_opponent(self.visit, answer)
        self.visit.guide.to_editor()

    @key("^T", help="talk to the lobby; /ignore NAME and /unignore NAME work there", crib="talk")
    def talk(self) -> Reaction:
        return super().talk()

    @key("^C", help="leave the server; so does q, Enter", crib="leave")
    def interrupt(self) -> Reaction:
        return super().interrupt()
