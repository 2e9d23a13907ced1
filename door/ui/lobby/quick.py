"""Quick match: wait a few seconds for somebody else, then offer a bot."""

import secrets

from door.base.clock import Alarm
from door.lobby.matchmaker import quick_terms
from door.model.news import News, Topic
from door.term.styles import Style
from door.ui.toolkit.keytable import Reaction, help_rows, key
from door.ui.toolkit.pages import Subpage
from door.ui.toolkit.panel import BLANK, Row, line, paragraph
from door.ui.visitor import Visitor
from engine.bots import LEVELS
from engine.generator import generate

OFFER_SECONDS = 3
_BOTS = dict(zip("123", LEVELS, strict=True))


class QuickMatchScreen(Subpage):
    title = "Quick match"
    about = (
        "You are paired with the next player who asks for a quick match, and given a maze if you "
        "have none ready. Terms that you chose are kept; otherwise your first one uses a small "
        "army, and takes about five minutes."
    )
    pastime = "wants a quick match"

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me, self._lobby = me, me.lobby
        self._offer = Alarm(me.window.clock)
        self._offer.set(OFFER_SECONDS, me.window.touch)
        self._terms = me.work.chosen or quick_terms(me.client)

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
        rows += [line("Nobody yet. Wait on, or fight the computer:"), BLANK]
        bots = (
            (f"{'Enter or 1' if digit == '1' else digit:>10}  {name}", LEVELS[name].blurb)
            for digit, name in _BOTS.items()
        )
        return rows + help_rows(bots, self.columns)

    @key("enter", *_BOTS, help="fight recruit, sergeant or general instead", label="1 2 3")
    def fight_bot(self, key: str) -> Reaction:
        name = _BOTS.get(key, _BOTS["1"])
        return self._lobby.name_opponent(self.me.client, name, None, self._terms)

    def hear(self, news: News) -> None:
        super().hear(news)
        if news.topic is Topic.PAIRED and self.me.client.pairing:
            self.me.prefer(has_quick_matched=True)
            if self.me.work.editor.setup.missing() or self.me.work.flaws:
                self._provide_maze()

    def _provide_maze(self) -> None:
        work = self.me.work
        work.load("", generate(work.terms.army, secrets.randbits(32)).picture)
        advice = "Here is a maze for you: s starts, g makes another."
        self.me.client.tell(News(Topic.NOTICE, advice))
