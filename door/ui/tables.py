"""Lists as aligned text, the same on a screen and from a plain command."""

from collections.abc import Generator, Iterable, Sequence
from datetime import UTC, datetime

from door.base.slices import at_once
from door.model.games import GameSummary
from door.model.rankings import UNRATED, Results, Score, Standing
from door.term.widths import fit, shortened, width
from engine.bots import LEVELS
from engine.objects import UNLIMITED, Army, Kind


class Table(list[str]):
    """A line of heads and a line for each row, with every column in full."""

    def __init__(self, optional: Sequence[str] = ()) -> None:
        """`optional` are the heads of the columns that a narrow screen gives up, in that order."""
        self.cells: list[list[str]] = []
        self.widths: list[int] = []
        self._optional, self._narrowed = optional, (0, [""])

    def within(self, columns: int) -> list[str]:
        if self._narrowed[0] != columns:
            widths, spare = dict(enumerate(self.widths)), [*self._optional]
            while sum(widths.values()) + 2 * len(widths) - 2 > columns:
                if spare:
                    del widths[self.cells[0].index(spare.pop(0))]
                else:
                    widths[max(widths, key=widths.__getitem__)] -= 1
            texts = (
                [fit(shortened(row[at], n), n) for at, n in widths.items()] for row in self.cells
            )
            self._narrowed = columns, ["  ".join(each).rstrip() for each in texts]
        return self._narrowed[1]


def table(
    heads: Sequence[str], rows: Iterable[Sequence[object]], optional: Sequence[str] = ()
) -> Table:
    return at_once(long_table(heads, rows, optional))


def long_table(
    heads: Sequence[str], rows: Iterable[Sequence[object]], optional: Sequence[str] = ()
) -> Generator[None, None, Table]:
    """A row at a time, to be run in slices."""
    made = Table(optional)
    made.widths = [0] * len(heads)
    for row in (heads, *rows):
        made.cells.append([*map(str, row)])
        made.widths = [*map(max, made.widths, map(width, made.cells[-1]))]
        yield
    for texts in made.cells:
        made.append("  ".join(map(fit, texts, made.widths)).rstrip())
        yield
    return made


def day(date: float) -> str:
    return datetime.fromtimestamp(date, UTC).strftime("%Y-%m-%d")


def date_and_time(date: float) -> str:
    return datetime.fromtimestamp(date, UTC).strftime("%Y-%m-%d %H:%M UTC")


def timestamp(date: float) -> str:
    return datetime.fromtimestamp(date, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def shown_max(kind: Kind) -> str:
    return "INF" if kind.max >= UNLIMITED else str(kind.max)


def army_table(army: Army) -> list[str]:
    return table(
        ("OBJECT", "SHOWN", "FLAGS", "LIFE", "VIEW", "MIN", "MAX"),
        ((k.char, k.shown, k.flags, k.life, k.view, k.min, shown_max(k)) for k in army.kinds),
    )


def games_table(games: list[GameSummary], account: int) -> Table:
    def row(game: GameSummary) -> tuple[object, ...]:
        side = game.sides_of(account)[0]
        me, other = game.sides[side], game.sides[1 - side]
        change = "" if me.rating_change is None else f" {me.rating_change:+}"
        shared = ["", "by you", "by them", "by both"][me.shares + 2 * other.shares]
        result = (me.outcome or "unfinished") + change
        return game.id, day(game.started), other.name, game.army, game.turns, result, shared

    heads = "GAME", "DATE", "AGAINST", "ARMY", "TURNS", "RESULT", "SHARED"
    return table(heads, map(row, games), ("DATE", "ARMY", "TURNS"))


def ladder_table(standings: list[Standing]) -> Table:
    def row(each: Standing) -> tuple[object, ...]:
        results = (each.tallies.get(against, "-") for against in (each.ladder, *LEVELS))
        return each.rank, each.name, each.rating, *results

    heads = "RANK", "NAME", "RATING", "W-L-D", *(f"v {level}" for level in LEVELS)
    return table(heads, map(row, standings), heads[4:])


def player_page(standings: dict[str, Standing]) -> list[str]:
    def place(each: Standing) -> str:
        if each.rank:
            return f"number {each.rank} on the {each.ladder} ladder, rated {each.rating}"
        return f"not yet on the {each.ladder} ladder"

    player = next(iter(standings.values()))
    opponents = {ladder: f"people, rated {ladder}" for ladder in standings}
    opponents |= {UNRATED: "people, unrated"} | {bot: bot for bot in LEVELS}
    record = ((label, *player.tallies.get(key, Results())) for key, label in opponents.items())
    return [
        *(f"{each.name}: {place(each)}" for each in standings.values()),
        "",
        *table(("AGAINST", "WON", "LOST", "DRAWN"), record),
    ]


def scores_table(scores: list[Score], has_levels: bool) -> list[str]:
    heads = ("", "NAME", "POINTS", *(("SCORE", "LEVEL") if has_levels else ()))
    rows = (
        (rank, each.name, each.points, each.score, each.level)[: len(heads)]
        for rank, each in enumerate(scores, 1)
    )
    return table(heads, rows)
