"""Quick match: wait a few seconds for somebody else, then offer a bot."""

from door.base.clock import Alarm
from door.lobby.matchmaker import quick_terms
from door.model.news import News, Topic
from door.term.styles import Style
from door.ui.tables import table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import BLANK, Row, line, paragraph
from door.ui.visitor import Visitor
from engine.bots import LEVELS

OFFER_SECONDS = 3
_BOTS = dict(zip("123", LEVELS, strict=True))


class QuickMatchScreen(Chooser[str]):
    title = "Quick match"
    about = (
        "You are paired with the next player who asks for a quick match, and given a maze if you "
        "have none ready. Terms that you chose are kept; otherwise your first one is a short "
        "game, with a small army."
    )
    pastime = "wants a quick match"
    opens_at_a_click = True

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me, self._lobby = me, me.lobby
        self._offer = Alarm(me.window.clock)
        self._offer.set(OFFER_SECONDS, me.window.touch)
        self._terms = me.work.chosen or quick_terms(me.client)
        bots = ((digit, name, LEVELS[name].blurb) for digit, name in _BOTS.items())
        self.fill([*LEVELS], table(("", "", ""), bots))

    def shown(self) -> None:
        self._lobby.matchmaker.seek(self.me.client, self.me.work.chosen)

    def hidden(self) -> None:
        self._lobby.matchmaker.stop_seeking(self.me.client)

    def closed(self) -> None:
        self._offer.cancel()

    def body(self) -> list[Row]:
        terms = paragraph(f"{self._terms}.", self.columns, Style.DIM)
        rows = [line("Looking for another player..."), *terms, BLANK]
        if self._offer.is_set:
            return rows
        rows.append(line("Nobody yet. Wait on, or fight the computer:"))
        return rows + self.list_rows(self.room - len(rows), self.columns)

    @key("enter", *_BOTS, help="fight the computer instead", crib="fight", label="Enter")
    def fight_bot(self, key: str) -> Reaction:
        name = _BOTS.get(key) or self.items[self.position]
        return self._lobby.name_opponent(self.me.client, name, None, self._terms)

    def hear(self, news: News) -> None:
        super().hear(news)
        if news.topic is Topic.PAIRED and self.me.client.pairing:
            self.me.prefer(has_quick_matched=True)
            if self.me.work.provide_maze():
                advice = "Here is a maze for you: s starts, g makes another."
                self.me.client.tell(News(Topic.NOTICE, advice))
