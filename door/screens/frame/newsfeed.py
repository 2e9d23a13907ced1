"""News and talk as rows."""

from collections.abc import Iterable
from operator import itemgetter
from typing import TYPE_CHECKING

from door.news import News, Topic
from door.screens.frame.panel import Row, paragraph
from door.term.styles import Style

if TYPE_CHECKING:
    from door.screens.frame.visit import Visit


def news_rows(items: Iterable[News], columns: int) -> list[Row]:
    return [
        each
        for news in items
        for each in paragraph(
            str(news), columns, Style.BOLD if news.topic is Topic.TALK else Style.PLAIN
        )
    ]


def latest_rows(visit: "Visit", columns: int, height: int, with_chat: bool) -> list[Row]:
    """The end of a visitor's own news, mixed with the lobby's chat."""
    items = [item for item in visit.log if item[1].topic is not Topic.CHALLENGE]
    if with_chat:
        ignores = visit.line.account.ignores
        items += [item for item in visit.hub.lobby.talk.chat if not ignores(item[1].who)]
    latest = sorted(items, key=itemgetter(0))[-height:]
    return news_rows((news for _, news in latest), columns)[-height:]
