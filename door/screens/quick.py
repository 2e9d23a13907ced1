"""Quick match: wait a few seconds for somebody else, then offer a bot."""

import secrets

from door.clock import Alarm
from door.lobby.matchmaker import quick_terms
from door.news import News, Topic
from door.screens.frame.keytable import Reaction, key
from door.screens.frame.pages import Subpage
from door.screens.frame.panel import BLANK, Row, line, row
from door.screens.frame.visit import Visit
from door.term.styles import Style
from engine.bots import LEVELS
from engine.generator import generate

OFFER_SECONDS = 3
_BOTS = dict(zip("123", LEVELS, strict=True))


class QuickMatchScreen(Subpage):
    title = "Quick match"
    about = (
        "You are paired with the next player who asks for a quick match, and given a maze if you "
        "have none ready. Your first one uses a small army, and takes about five minutes."
    )
    pastime = "wants a quick match"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._offer = Alarm(self.hub.clock, visit.touch)
        self._offer.set(OFFER_SECONDS)
        self._terms = visit.bench.chosen or quick_terms(visit.line)

    def shown(self) -> None:
        self.hub.lobby.matchmaker.seek(self.visit.line, self.visit.bench.chosen)

    def hidden(self) -> None:
        self.hub.lobby.matchmaker.stop_seeking(self.visit.line)

    def closed(self) -> None:
        self._offer.cancel()

    def body(self) -> list[Row]:
        rows = [line("Looking for another player..."), line(f"{self._terms}.", Style.DIM), BLANK]
        if self._offer.is_set:
            return rows
        rows += [line("Nobody yet. Wait on, or fight the computer:"), BLANK]
        for digit, name in _BOTS.items():
            keys = f"Enter or {digit}" if digit == "1" else digit
            label = (f"{name:10}", Style.BOLD)
            rows.append(row((f"{keys:>10}  ", Style.ACCENT), label, LEVELS[name].blurb))
        return rows

    @key("enter", *_BOTS, help="fight recruit, sergeant or general instead", label="1 2 3")
    def fight_bot(self, key: str) -> Reaction:
        name = _BOTS.get(key, _BOTS["1"])
        return self.hub.lobby.name_opponent(self.visit.line, name, None, self._terms)

    def hear(self, news: News) -> None:
        super().hear(news)
        if news.topic is Topic.PAIRED and self.visit.line.pairing:
            account, bench = self.visit.line.account, self.visit.bench
            account.preferences.has_quick_matched = True
            self.hub.tasks.start(self.hub.accounts.save_preferences(account))
            if bench.editor.setup.missing() or bench.flaws:
                self._provide_maze()

    def _provide_maze(self) -> None:
        bench = self.visit.bench
        bench.load("", generate(bench.terms.army, secrets.randbits(32)).picture)
        advice = "Here is a maze for you: s starts, g makes another."
        self.visit.line.tell(News(Topic.NOTICE, advice))
