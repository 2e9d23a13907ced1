"""News and talk as rows."""

from collections.abc import Iterable
from operator import itemgetter

from door.lobby.talk import Talk
from door.model.accounts import Account
from door.model.news import News, Topic
from door.term.styles import Style
from door.ui.toolkit.panel import Row, paragraph

_KEPT = 20


def news_rows(items: Iterable[News], columns: int) -> list[Row]:
    return [
        each
        for news in items
        for each in paragraph(str(news), columns, Style.BOLD if news.is_talk else Style.PLAIN)
    ]


class NewsFeed:
    """What one visitor has been told lately, each item with its time."""

    def __init__(self, talk: Talk, account: Account) -> None:
        self.items: list[tuple[float, News]] = []
        self._talk, self._account = talk, account

    def add(self, time: float, news: News) -> None:
        self.items = [*self.items, (time, news)][-_KEPT:]

    def forget_notices(self) -> None:
        self.items = [item for item in self.items if item[1].is_talk]

    def rows(self, columns: int, height: int, with_chat: bool) -> list[Row]:
        items = [item for item in self.items if item[1].topic is not Topic.CHALLENGE]
        if with_chat:
            items += self._talk.lobby.heard_by(self._account)
        latest = sorted(items, key=itemgetter(0))[-height:]
        return news_rows((news for _, news in latest), columns)[-height:]
