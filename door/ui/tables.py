"""Lists as aligned text, the same on a screen and from a plain command."""

from collections.abc import Collection, Generator, Iterable, Sequence
from datetime import UTC, datetime
from itertools import compress

from door.base.slices import at_once
from door.model.games import GameSummary
from door.model.rankings import UNRATED, Results, Score, Standing
from door.term.widths import fit, width
from engine.bots import LEVELS
from engine.objects import UNLIMITED, Army, Kind


def table(
    heads: Sequence[str], rows: Iterable[Sequence[object]], without: Collection[str] = ()
) -> list[str]:
    return at_once(long_table(heads, rows, without))


def long_table(
    heads: Sequence[str], rows: Iterable[Sequence[object]], without: Collection[str] = ()
) -> Generator[None, None, list[str]]:
    """A row at a time, to be run in slices."""
    kept = [head not in without for head in heads]
    cells, lines, widths = [], [], [0] * sum(kept)
    for row in (heads, *rows):
        cells.append([*map(str, compress(row, kept))])
        widths = [*map(max, widths, map(width, cells[-1]))]
        yield
    for texts in cells:
        lines.append("  ".join(map(fit, texts, widths)).rstrip())
        yield
    return lines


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


def games_table(games: list[GameSummary], account: int, is_narrow: bool = False) -> list[str]:
    def row(game: GameSummary) -> tuple[object, ...]:
        side = game.sides_of(account)[0]
        me, other = game.sides[side], game.sides[1 - side]
        change = "" if me.rating_change is None else f" {me.rating_change:+}"
        shared = ["", "by you", "by them", "by both"][me.shares + 2 * other.shares]
        result = (me.outcome or "unfinished") + change
        return game.id, day(game.started), other.name, game.army[:12], game.turns, result, shared

    heads = "GAME", "DATE", "AGAINST", "ARMY", "TURNS", "RESULT", "SHARED"
    return table(heads, map(row, games), ("DATE", "ARMY", "TURNS") if is_narrow else ())


def ladder_table(standings: list[Standing], is_narrow: bool = False) -> list[str]:
    def row(each: Standing) -> tuple[object, ...]:
        results = (each.tallies.get(against, "-") for against in (each.ladder, *levels))
        return each.rank, each.name, each.rating, *results

    levels = () if is_narrow else LEVELS
    heads = "RANK", "NAME", "RATING", "W-L-D", *(f"v {level}" for level in levels)
    return table(heads, map(row, standings))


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
