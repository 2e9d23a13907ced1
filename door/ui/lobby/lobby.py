"""The lobby: whom do you want to fight, what is next, a few choices, who is on, and the chat."""

from itertools import zip_longest

from door.model.news import News, Topic
from door.term.mouse import Mouse
from door.term.styles import Style
from door.term.widths import fit, shortened, whole_words, width
from door.ui.completion import opponent_names
from door.ui.lobby.title_page import TitlePage
from door.ui.lobby.who import WhoIsOn
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import BLANK, Row, beside, line, paragraph, row
from door.ui.toolkit.prompts import completed
from door.ui.toolkit.targets import Meaning, clickable
from door.ui.toolkit.text_line import EDITING_KEYS
from door.ui.visitor import Suggestion, Visitor

_KEYS = "1234567890"  # none is a letter, as those begin names
_SUGGESTIONS = 2
_LABEL_COLUMNS = 14
_TALK_ROWS, _MOST_TALK_ROWS = 4, 200
_SCROLL = 2  # rows of talk, for one key


class LobbyScreen(TitlePage):
    title = "The lobby"
    about = (
        "Type the name of whom you want to fight, and Enter. recruit, sergeant and general are "
        "the computer, and always here. Somebody who is away is asked when they come. For anything "
        "else, press its number, click it, or choose it with the arrows and Enter."
    )

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window, "Whom do you want to fight?")
        self.me, self._who = me, WhoIsOn(me.lobby.roster)
        links = {each.key: each for each in me.go.links}
        self._menu = [links[each] for each in _KEYS if each in links]
        self._suggested: list[Suggestion] = []
        self._position = 0  # among the suggestions and the menu, unless a name is chosen or typed
        self._talk_back = 0

    async def shown(self) -> None:
        self.me.lobby.roster.changes.readers.add(self.window.touch)
        self._position, self._who.position = 0, None
        await self._suggest()

    async def _suggest(self) -> None:
        self._suggested = (await self.me.go.suggestions())[:_SUGGESTIONS]

    def hidden(self) -> None:
        self.me.lobby.roster.changes.readers.discard(self.window.touch)

    def hear(self, news: News) -> None:
        # An opponent may have resumed our game, or somebody have offered a maze.
        if news.topic in (Topic.ALERT, Topic.NOTICE) and news.who:
            self.window.post(self._suggest)

    @property
    def _typed(self) -> str:
        """A q too many, on the way back here, is not the start of a name until more follows."""
        return self.name.text if self.name.text.strip("q") else ""

    def body(self) -> list[Row]:
        me, columns = self.me, self.columns
        rows = paragraph(f"You are {me.account.name}: {me.work.terms}.", columns, Style.DIM)
        left = columns if self.is_narrow else columns * 3 // 5
        choices, start = self._choices(left), self._typed.partition(" ")[0].lower()
        room = self.room + 2 - len(self.heading()) - len(rows) - 1
        talk = me.feed.rows(columns, _MOST_TALK_ROWS, with_chat=True)
        height = room - min(len(talk), max(_TALK_ROWS, room // 5))
        if self.is_narrow:
            who = self._who.rows(start, columns, max(height - len(choices) - 1, 2))
            lists = [*choices, BLANK, *who]
        else:
            who = self._who.rows(start, columns - left - 1, max(height, len(choices)))
            lists = [beside(*each, left + 1) for each in zip_longest(choices, who, fillvalue=BLANK)]
        return [*rows, BLANK, *lists, *self._talk(talk, room - len(lists))]

    def _choices(self, columns: int) -> list[Row]:
        entries = [(" > ", each.text, "", Style.GOOD) for each in self._suggested]
        entries += [
            (f" {each.key} ", each.label.ljust(_LABEL_COLUMNS), each.blurb, Style.BOLD)
            for each in self._menu
        ]
        rows = []
        for number, (mark, label, blurb, style) in enumerate(entries):
            if number == self._position and self._who.position is None and not self.name.text:
                style = Style.SELECTED
            label = shortened(label, columns - len(mark))
            rest = columns - len(mark) - width(label)
            blurb = fit(whole_words(f" {blurb}", rest), rest)
            entry = row((mark, Style.ACCENT), (label, style), (blurb, Style.DIM))
            rows.append(clickable(entry, number))
        if self._suggested:
            rows.insert(len(self._suggested), BLANK)
        return rows

    def _talk(self, talk: list[Row], height: int) -> list[Row]:
        self._talk_back = back = max(min(self._talk_back, len(talk) - height + 1), 0)
        if len(talk) <= height:
            return [BLANK, *talk][-height:]
        ways = {"PgUp for earlier talk": back + height <= len(talk), "PgDn for later": back}
        more = line(f"-- {', '.join(filter(ways.get, ways))} --", Style.DIM)
        return [more, *talk[: len(talk) - back][1 - height :]]

    def takes_as_text(self, key: str) -> bool:
        return bool(self._typed) and key in (*_KEYS, "left", "right")

    @key(*(each for each in EDITING_KEYS if each not in ("left", "right")), "esc")
    def typed(self, key: str) -> None:
        super().typed(key)
        self._who.position = None

    def clicked(self, meaning: Meaning) -> Reaction:
        self.name.set("")
        if isinstance(meaning, str):
            return self._fight(meaning)
        openings = [*(each.opens for each in self._suggested), *([x.screen] for x in self._menu)]
        return self.me.go.load(*openings[meaning])

    def wheeled(self, mouse: Mouse, step: int) -> None:
        if isinstance(self.meaning_under(mouse), str):
            self._who.position = max((self._who.position or 0) + step, 0)
        else:
            self._talk_back -= step

    @key(*_KEYS, help="choose from the menu, before a name is begun", label="0-9")
    def choose(self, key: str) -> Reaction:
        keys = [each.key for each in self._menu]
        return self.clicked(len(self._suggested) + keys.index(key)) if key in keys else None

    @key("up", "down", "left", "right", help="choose an entry, or a name", label="Arrows")
    def move(self, key: str) -> None:
        who, last = self._who, len(self._suggested) + len(self._menu) - 1
        if not self._typed:
            self.name.set("")
        if who.position is not None:
            at = {"up": who.position - 1, "down": who.position + 1, "left": -1}.get(key)
            who.position = who.position if at is None else at if at >= 0 else None
        elif key == "right" or (key == "down" and (self._typed or self._position >= last)):
            who.position = 0
        elif key != "left":
            self._position = max(self._position + (1 if key == "down" else -1), 0)

    @key("pgup", "pgdown", help="scroll through the talk")
    def scroll_talk(self, key: str) -> None:
        self._talk_back += _SCROLL if key == "pgup" else -_SCROLL

    @key("tab", help="complete the name")
    def complete(self) -> None:
        names = opponent_names(self.me.lobby.roster, self.me.client, self._typed)
        self.name.set(completed(self._typed, names))

    @key("enter", help="name that opponent, or open what is chosen", crib="go")
    def submit(self) -> Reaction:
        self.body()  # keys may have come faster than frames
        answer = self._who.chosen or self.name.text.strip()
        if not answer:
            return self.clicked(min(self._position, len(self._suggested) + len(self._menu) - 1))
        words = ((each.screen, each.words.split()) for each in self.me.go.links)
        screen = next((screen for screen, known in words if answer.lower() in known), None)
        self.name.set("")
        if answer.lower().startswith("accept "):
            return self.me.go.load("accept", answer.split()[-1])
        if screen and not self._who.chosen:
            return self.me.go.load(screen)
        return self._fight(answer.removeprefix("play "))

    async def _fight(self, answer: str) -> None:
        await self.me.go.name_opponent(answer)
        self.me.go.to_editor()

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
