"""Watching: anybody's statistics, a friend's own side, or two bots in full."""

from itertools import islice

from door.errors import Refused
from door.matches.match import Match, Phase
from door.news import News
from door.screens.field.commentary import Commentary
from door.screens.field.roll import stats_rows
from door.screens.field.scene import Billing, Scene
from door.screens.frame.keytable import key
from door.screens.frame.pages import Chooser, Subpage
from door.screens.frame.panel import BLANK, Row, line, paragraph
from door.screens.frame.visit import Visit
from door.tables import table
from door.term.canvas import Canvas
from door.term.styles import Style
from engine.bots import LEVELS

_LISTED = 200
_EXHIBITIONS = (("general", "sergeant"), ("sergeant", "recruit"), ("general", "general"))


async def watch(visit: Visit, name: str) -> None:
    matches = visit.hub.matches
    if name.lower() in LEVELS:
        pair = next(pair for pair in _EXHIBITIONS if name.lower() in pair)
        visit.show(WatchScreen(visit, matches.exhibition(*pair)))
        return
    player = await visit.hub.accounts.named(name)
    places = (each.place for each in visit.hub.lobby.roster.lines_of(player.id) if each.is_playing)
    if (place := next(places, None)) is None:
        raise Refused(f"{player.name} is not playing just now")
    visit.show(WatchScreen(visit, place.match))


def open_side(match: Match, account: int) -> int | None:
    """The side from which somebody may see the board, if any."""
    if not any(seat.is_person for seat in match.seats):
        return 0
    return next((side for side, seat in enumerate(match.seats) if account in seat.friends), None)


class WatchListScreen(Chooser[int | tuple[str, str]]):
    title = "Watch"
    about = (
        "Anybody may see a match's statistics. To see the board, ask one of its players to press "
        "^F and name you; you then see what they see. Games between two bots are shown in full."
    )

    def shown(self) -> None:
        me = self.visit.line.account.id
        live = [match for match in reversed(self.hub.matches.live.values()) if not match.outcome]
        friendly_first = sorted(live, key=lambda match: open_side(match, me) is None)
        matches = list(islice(friendly_first, _LISTED))
        rows: list[tuple[object, ...]] = [
            (
                " v ".join(each.names),
                each.turn,
                "statistics" if open_side(each, me) is None else "board",
            )
            for each in matches
        ]
        rows += [(" v ".join(pair), "", "everything") for pair in _EXHIBITIONS]
        ids = [match.id for match in matches]
        self.fill([*ids, *_EXHIBITIONS], table(("MATCH", "TURN", "YOU SEE"), rows))

    @key("enter", help="watch it", crib="watch")
    def open(self) -> None:
        if chosen := self.chosen:
            matches = self.hub.matches
            match = (
                matches.live.get(chosen) if isinstance(chosen, int) else matches.exhibition(*chosen)
            )
            if match is None:
                self.shown()
                raise Refused("that match is no longer being played")
            self.visit.show(WatchScreen(self.visit, match))


class WatchScreen(Subpage):
    title = "Watching"
    about = WatchListScreen.about
    pastime = "watching"

    def __init__(self, visit: Visit, match: Match) -> None:
        super().__init__(visit)
        self._match = match
        self._side = open_side(match, visit.line.account.id)
        self._commentary = Commentary(match.watchers_view(self._side or 0))
        match.observers.append(visit.touch)

    def closed(self) -> None:
        self._match.observers.remove(self.visit.touch)
        self.hub.matches.unwatched(self._match)

    def hear(self, news: News) -> None:
        if news.who not in self._match.names:  # such as leave to watch, which shows for itself
            super().hear(news)

    def lay_out(self, canvas: Canvas) -> None:
        super().lay_out(canvas)
        if self._side is not None:
            match = self._match
            name, other = match.names[self._side], match.names[1 - self._side]
            billing = Billing((name,), match.turn_seconds, (name, other))
            self._scene = Scene(canvas, match.terms.army, billing)

    def draw(self) -> None:
        # Asked anew for each frame, as leave to watch can be taken back.
        side = open_side(self._match, self.visit.line.account.id)
        if side != self._side:
            self._side, self._commentary = side, Commentary(self._match.watchers_view(side or 0))
            self.canvas.clear()
            self.lay_out(self.canvas)
        if side is None:
            super().draw()
            return
        scene, view = self._scene, self._match.watchers_view(side)
        self._commentary.follow(view)
        scene.draw_view(view, struck=self._commentary.struck)
        status = self.status_rows(scene.foot.columns)
        foot = [self._commentary.latest, *self._state(scene.foot.columns)]
        foot += status or [line("q back               ? help", Style.DIM)]
        scene.draw_foot(foot, self.prompt_column(status))

    def body(self) -> list[Row]:
        match, view = self._match, self._match.watchers_view(0)
        return [
            line(f"{' v '.join(match.names)}, turn {match.turn}", Style.BOLD),
            line(f"{match.terms}.", Style.DIM),
            BLANK,
            *stats_rows(view.mine, view.theirs, (match.names[0], match.names[1])),
            BLANK,
            *self._state(self.columns),
            *paragraph(
                "The mazes are secret. A player can let you in with ^F.", self.columns, Style.DIM
            ),
        ]

    def _state(self, columns: int) -> list[Row]:
        match = self._match
        if match.phase is Phase.OVER and match.outcome:
            reason = match.outcome.reason(match.names, match.watchers_view(0))
            return paragraph(f"Game over. {reason}", columns, Style.WARNING)
        return [BLANK if match.phase is Phase.RUNNING else line("Paused.", Style.WARNING)]
