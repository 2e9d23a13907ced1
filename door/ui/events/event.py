"""An event's screen: standings, the clock, the games in play, its talk, and at the end a podium."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from operator import itemgetter

from door.base.errors import Refused
from door.events.entrant import Status
from door.events.events import Events
from door.events.standings import Ranked
from door.events.viewer import EventViewer
from door.lobby.watching import Watching
from door.model.events import EventState
from door.model.news import News, Topic
from door.term.styles import Style
from door.term.widths import fit, shortened
from door.ui.event_tables import clock_text, invitations, podium, standings_table, terms_text
from door.ui.events.results import ResultsScreen
from door.ui.newsfeed import news_rows
from door.ui.playing.following import Following
from door.ui.playing.watch import WatchScreen
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Scroller
from door.ui.toolkit.panel import BLANK, Row, beside, line, padded, paragraph, row
from door.ui.toolkit.prompts import Confirmation, Menu, Option, Question
from door.ui.toolkit.targets import Meaning, clickable
from door.ui.visitor import Visitor
from engine.errors import KeepsCase
from engine.text import counted

_STANDINGS_COLUMNS = 48
_TALK_ROWS, _NARROW_GAME_ROWS = 4, 3


class EventScreen(Scroller):
    about = (
        "While the event lasts, whoever is free is paired with somebody near in the standings. A "
        "win is 2 points and a draw 1, doubled after two wins in a row, which * marks. A draw "
        "agreed at once scores nothing, and a game whose turns run past the end counts for the "
        "ladder only. You can watch or build while you wait: your game takes over the screen."
    )
    pastime = "at an event"

    def __init__(self, me: Visitor, event: EventViewer, events: Events, watching: Watching) -> None:
        super().__init__(me.window)
        self.me, self.title = me, event.summary.name
        self._event, self._events, self._watching = event, events, watching
        self._following = Following(me, watching, event.games_in_play)
        self._chosen = me.account.name  # the choice stays on its player as the standings change

    @property
    def may_idle(self) -> bool:  # type: ignore[override]
        is_waiting = self._event.status_of(self.me.client) is Status.WAITING
        return self._is_live and (self._following.is_on or is_waiting)

    @property
    def is_joined(self) -> bool:
        return self._is_live and bool(self._event.status_of(self.me.client))

    @property
    def _is_live(self) -> bool:
        return self._event.state is not EventState.FINISHED

    def shown(self) -> None:
        self._event.attend(self.me.client, self.window.touch)
        self._following.come_home(self)

    def hidden(self) -> None:
        self._event.stop_attending(self.me.client, self.window.touch)

    def closed(self) -> None:
        self._following.stop()

    def hear(self, news: News) -> None:
        """It shows among the talk."""

    def body(self) -> list[Row]:
        event, columns = self._event, self.columns
        facts = f"  {counted(len(event.ranking), 'player')}; by {event.summary.organiser or '-'}"
        rows = [row((clock_text(event), Style.BOLD), facts)]
        rows += paragraph(f"{terms_text(event)}.", columns, Style.DIM)
        rows += self._my_state() if self._is_live else self._podium()
        talk = self._talk()
        room = self.room - len(rows) - 1 - max(len(self.status_rows(columns)) - 1, 0)
        room -= len(talk) + bool(talk)
        if self.is_narrow:
            games = self._games(_NARROW_GAME_ROWS + 1, columns)
            lists = self._standings(max(room - len(games) - bool(games), 2), columns)
            lists += [BLANK, *games] if games else []
        else:
            games = self._games(room, columns - _STANDINGS_COLUMNS - 1)
            standings = self._standings(max(room, 2), _STANDINGS_COLUMNS)
            sides = zip_longest(standings, games, fillvalue=BLANK)
            lists = [beside(*each, _STANDINGS_COLUMNS + 1) for each in sides]
        return [*rows, BLANK, *padded(lists, max(room, 0)), *([BLANK, *talk] if talk else [])]

    def _my_state(self) -> list[Row]:
        event, account = self._event, self.me.account
        status = event.status_of(self.me.client)
        if event.is_removed:
            text = "The organiser has removed you."
        elif status is Status.WAITING and event.state is EventState.RUNNING:
            text = "You will be paired soon. f watches meanwhile."
        else:
            text = {
                Status.WAITING: "You are in. e builds your maze meanwhile.",
                Status.BUILDING: "You are paired: ^G goes to the match.",
                Status.PLAYING: "Your game waits for you: s goes back to it.",
                Status.SITTING_OUT: "You are sitting out: s joins again.",
            }.get(status or Status.AWAY, "You are looking on: s joins.")
        text += " Following the best game." if self._following.is_on else ""
        rows = paragraph(
            text, self.columns, Style.GOOD if status is Status.WAITING else Style.WARNING
        )
        if status and account.return_code and self.window.display.is_terminal:
            code = f"Your code, if cut off: resume {account.return_code}"
            rows += paragraph(code, self.columns, Style.BOLD)
        if event.is_organiser:
            ways = " or ".join(invitations(event, self.me.address))
            rows += paragraph(f"Send: {ways}", self.columns)
        return rows

    def _podium(self) -> list[Row]:
        steps = podium(self._event.ranking)
        rows = [
            each
            for at, text in enumerate(steps)
            for each in paragraph(text, self.columns, Style.BOLD if at else Style.GOOD)
        ]
        return [BLANK, *(rows or [line("Nobody scored.")])]

    def _standings(self, height: int, columns: int) -> list[Row]:
        ranking = self._event.ranking
        if not ranking:
            return [line("Nobody has joined.", Style.DIM)]
        self.position = next((at for at, p in enumerate(ranking) if p.name == self._chosen), 0)
        first = self.position - self.position % (height - 1)
        page = ranking[first : first + height - 1]
        head, *texts = standings_table(page, self._is_live).within(columns - 1)
        rows = [line(fit(f" {head}", columns), Style.DIM)]
        for at, (ranked, text) in enumerate(zip(page, texts, strict=True), first):
            style = Style.BOLD if ranked.name == self.me.account.name else Style.PLAIN
            mark, style = (">", Style.SELECTED) if at == self.position else (" ", style)
            rows.append(clickable(line(fit(mark + text, columns), style), at))
        return rows

    def _games(self, height: int, columns: int) -> list[Row]:
        games = self._event.games_in_play()
        rows = [line(f"{'TURN':>4}  IN PLAY: {len(games)}", Style.DIM)] if games else []
        return rows + [
            clickable(
                line(shortened(f"{each.turn:4}  {' v '.join(each.names)}", columns)), str(each.id)
            )
            for each in games[: max(height - 1, 0)]
        ]

    def _talk(self) -> list[Row]:
        told = [item for item in self.me.feed.items if item[1].topic is not Topic.CHALLENGE]
        latest = sorted(told + self._event.talk(), key=itemgetter(0))[-_TALK_ROWS:]
        return news_rows((news for _, news in latest), self.columns)[-_TALK_ROWS:]

    def last_position(self) -> int:
        return len(self._event.ranking) - 1

    def move_to(self, position: int) -> None:
        super().move_to(position)
        if ranking := self._event.ranking:
            self._chosen = ranking[self.position].name

    def clicked(self, meaning: Meaning) -> None:
        """A row of the standings, or else the number of a game."""
        if isinstance(meaning, str):
            self._watch(int(meaning))
        elif meaning == self.position:
            self.open_chosen()
        else:
            self.move_to(meaning)

    def _watch(self, game: int) -> None:
        spectator = self._watching.game(game, self.me.account)
        self.window.show(WatchScreen(self.me, spectator, self._watching))

    def _chosen_player(self) -> Ranked:
        ranking = self._event.ranking
        if not ranking:
            raise Refused("nobody has joined")
        return next((each for each in ranking if each.name == self._chosen), ranking[0])

    @key("s", help="join, or sit out until you press it again", crib="join or sit out")
    def join_or_sit_out(self) -> Reaction:
        event = self._event
        if self._is_live and event.status_of(self.me.client) is Status.WAITING:
            self._events.sit_out(self.me.client)
        elif self._is_live and not (event.is_admitted or event.is_removed):
            self.window.ask(Question("The code:", self._join, limit=40))
        else:
            return self._join(None)
        return None

    async def _join(self, code: str | None) -> None:
        await self._events.join(self.me.client, self.title, code)
        if self.window.screen is self:
            self.shown()

    @key("enter", help="watch the chosen player's game, or else list their games", crib="watch")
    def open_chosen(self) -> None:
        name = self._chosen_player().name
        if game := next((each for each in self._event.games_in_play() if name in each.names), None):
            self._watch(game.id)
        else:
            self.window.show(ResultsScreen(self.me, self._events, self.title, name))

    @key("f", help="follow the best game in play, and then the next", crib="follow the best")
    def follow(self) -> None:
        self._following.toggle()

    @key("g", help="every result so far, and replays", crib="games")
    def list_results(self) -> None:
        self.window.show(ResultsScreen(self.me, self._events, self.title))

    @key("e", help="build a maze for this army while you wait", crib="build")
    def build(self) -> None:
        self.me.work.chosen = self._event.terms
        self.me.go.to_editor(alone=True)

    @key("t", "^T", help="talk to everybody at the event", crib="talk", label="t", menu="t talk")
    def talk(self) -> Reaction:
        return super().talk()

    @key("o", help="for the organiser: remove the chosen player, or end it", crib="organise")
    def organise(self) -> None:
        event, account = self._event, self.me.account
        if not event.is_organiser:
            raise Refused(f"only the organiser of {self.title} can do that")
        if not self._is_live:
            raise Refused(KeepsCase(f"{self.title} is over"))
        end = partial(self._events.end, self.title, account)
        options = [Option("e", "end the event now", self._confirming(f"End {self.title}?", end))]
        if event.ranking:
            name = self._chosen_player().name
            remove = self._confirming(f"Remove {name} for good?", partial(self._remove, name))
            options.append(Option("r", f"remove {name}", remove))
        self.window.ask(Menu("", options))

    def _confirming(self, question: str, deed: Callable[[], Reaction]) -> Callable[[], None]:
        return lambda: self.window.ask(Confirmation(question, deed))

    async def _remove(self, name: str) -> None:
        await self._events.remove(self.title, name, self.me.account)
        self.window.say(f"Removed {name}.")

    @key("q", "esc", help="go back; you sit out, and keep your points", crib="leave", label="q")
    def back(self) -> Reaction:
        joined = self._events.joined_by(self.me.client)
        if joined is None or joined.summary.name != self.title:
            return super().back()
        if self._is_live and joined.status_of(self.me.client) is Status.WAITING:
            self.window.ask(
                Confirmation("Sit out, and go to the lobby?", self._leave, is_harmless=True)
            )
        else:
            self._leave()
        return None

    def _leave(self) -> None:
        self._events.leave(self.me.client)
        self.me.go.to_lobby()
