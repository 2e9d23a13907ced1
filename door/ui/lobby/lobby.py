"""The lobby: whom do you want to fight, who is on, a short menu, and the common chat."""

from itertools import chain, islice

from door.base.errors import Refused
from door.model.mail import Mail
from door.model.news import News, Topic
from door.term.styles import Style
from door.term.widths import fit
from door.ui.completion import opponent_names
from door.ui.lobby.menu import KEYS, menu_rows
from door.ui.lobby.title_page import TitlePage
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import BLANK, Row, in_columns, line, paragraph, row
from door.ui.toolkit.prompts import completed
from door.ui.visitor import Visitor
from engine.bots import LEVELS

_MOST_TALK_ROWS = 200
_SCROLL = 2  # entries or rows, for one key


class LobbyScreen(TitlePage):
    title = "The lobby"
    about = (
        "Type the name of whom you want to fight, and Enter. recruit, sergeant and general are "
        "the computer, and always here. Somebody who is away is asked when they come. Add a "
        "line, as in 'ada tty2', to ask only there. New here? 2 is a five-minute tutorial."
    )

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window, "Whom do you want to fight?")
        self.me, self._lobby = me, me.lobby
        self._unfinished = ""
        self._news: list[Mail] = []  # that is new
        self._who_from = self._talk_back = 0

    async def shown(self) -> None:
        self._lobby.roster.changes.readers.add(self.window.touch)
        await self._look_for_unfinished()
        await self._look_for_news()

    async def _look_for_news(self) -> None:
        found = await self._lobby.mailbox.listing(self.me.account)
        self._news = [each for each in found if each.is_new]

    async def _look_for_unfinished(self) -> None:
        account = self.me.account.id
        self._unfinished = ""
        if games := await self._lobby.unfinished(self.me.client):
            other = games[0].sides[1 - games[0].sides_of(account)[0]].name
            self._unfinished = f"Your game with {other} is unfinished: Enter resumes it."
        elif await self.me.work.stored_draft():
            self._unfinished = "You left a maze in the editor: Enter resumes it."

    def hidden(self) -> None:
        self._lobby.roster.changes.readers.discard(self.window.touch)

    def hear(self, news: News) -> None:
        if news.topic is Topic.ALERT and news.who:  # an opponent may have resumed our game
            self.window.post(self._look_for_unfinished)
        elif news.topic is Topic.NOTICE and news.who:  # or somebody have offered a maze
            self.window.post(self._look_for_news)

    def body(self) -> list[Row]:
        rows = [
            *self._hint(),
            BLANK,
            *menu_rows(self.me.go.links, self._nudges(), self.columns),
            BLANK,
        ]
        room = self.room - len(self.heading()) - len(rows) + 2
        talk = self.me.feed.rows(self.columns, _MOST_TALK_ROWS, with_chat=True)
        who = self._who(room - min(len(talk) + 1, room // 2))
        return rows + who + self._talk(talk, room - len(who))

    def _talk(self, talk: list[Row], height: int) -> list[Row]:
        self._talk_back = back = max(min(self._talk_back, len(talk) - height + 1), 0)
        if len(talk) <= height:
            return [BLANK, *talk][-height:]
        ways = {"PgUp for earlier talk": back + height <= len(talk), "PgDn for later": back}
        more = line(f"-- {', '.join(filter(ways.get, ways))} --", Style.DIM)
        return [more, *talk[: len(talk) - back][1 - height :]]

    def status_rows(self, columns: int) -> list[Row]:
        unfinished = "" if self.window.prompt else self._unfinished
        rows = paragraph(unfinished, columns, Style.WARNING) + super().status_rows(columns)
        if self._news and not rows:
            more = f" ! for {len(self._news) - 1} more." if self._news[1:] else " ! opens it."
            return paragraph(f"{self._news[0]}{more}", columns, Style.GOOD)
        return rows

    def _hint(self) -> list[Row]:
        me = self.me.client
        text = f"You are {me.account.name} on {me.tty}: {self.me.work.terms}."
        return paragraph(text, self.columns, Style.DIM)

    def _nudges(self) -> dict[str, str]:
        account = self.me.account
        return {
            "2": "" if account.preferences.knows_tutorial else "  <- new here?",
            "8": ": register" if account.is_guest else "",
            "!": f" ({len(self._news)})" if self._news else "",
        }

    def _who(self, height: int) -> list[Row]:
        """The newest first, and then the bots. When they do not fit, two columns that scroll."""
        roster, start = self._lobby.roster, self.name.text.partition(" ")[0].lower()
        bots = [(bot, "bot", level.blurb) for bot, level in LEVELS.items() if bot.startswith(start)]
        is_crowded = len(roster) + len(bots) >= height
        across = 1 + (is_crowded and not self.is_narrow)
        room = across * (height - 1)
        self._who_from = first = (
            0 if start else max(min(self._who_from, len(roster) + len(bots) - room), 0)
        )
        people = (
            (each.name, each.line, f"program, {each.doing}" if each.program else each.doing)
            for each in roster.listing(start, is_newest_first=True)
        )
        listed = [*islice(chain(people, bots), first, first + room)]
        width = max(len(name) for name, _, _ in [*listed, ("WHO IS ON", "", "")])
        rest = self.columns // across - width
        entries = [
            row((name.ljust(width), Style.BOLD), fit(f"  {tty:6} {doing}", rest - 1) + " ")
            for name, tty, doing in listed
        ]
        is_cut = not start and len(roster) + len(bots) > room
        more = f"  ({len(roster)} in all; Up, Down)" if is_cut else ""
        head = line(f"{'WHO IS ON':{width}}  LINE   DOING{more}", Style.DIM)
        return [head, *in_columns(entries, across if len(entries) >= height else 1)]

    def takes_as_text(self, key: str) -> bool:
        return bool(self.name.text) and key in KEYS

    @key(*KEYS, help="choose from the menu, before a name is begun", label="0-9 * # + @ !")
    def choose(self, key: str) -> Reaction:
        return self.me.go.load(next(each.screen for each in self.me.go.links if each.key == key))

    @key("up", "down", help="scroll through who is on")
    def scroll_who(self, key: str) -> None:
        self._who_from += _SCROLL if key == "down" else -_SCROLL

    @key("pgup", "pgdown", help="scroll through the talk")
    def scroll_talk(self, key: str) -> None:
        self._talk_back += _SCROLL if key == "pgup" else -_SCROLL

    @key("tab", help="complete the name", crib="completes a name")
    def complete(self) -> None:
        typed = self.name.text
        self.name.set(completed(typed, opponent_names(self._lobby.roster, self.me.client, typed)))

    @key("enter", help="name that opponent; alone, resume an unfinished game")
    async def submit(self) -> None:
        answer = self.name.text.strip()
        self.name.set("")
        if not (answer or self._unfinished):
            raise Refused("type a name first, or choose from the menu")
        word, go = answer.lower() or "resume", self.me.go
        if link := next((each for each in go.links if word in each.words.split()), None):
            await go.load(link.screen)
        else:
            await go.name_opponent(answer.removeprefix("play "))
            go.to_editor()

    @key(
        "^T",
        help="talk to the lobby; /ignore NAME and /unignore NAME work there",
        crib="talk",
        menu="t talk",
    )
    def talk(self) -> Reaction:
        return super().talk()

    @key("^C", help="leave the server; so does q, Enter", crib="leave")
    def interrupt(self) -> Reaction:
        return super().interrupt()
