"""From the command line's words to a series, and from the series to the screen and the disk."""

import json
import shlex
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from door.base.errors import Refused
from door.tools.arena.players import ArenaPlayer, BotPlayer, Competitor
from door.tools.arena.programs import ProgramLimits, ProgramPlayer
from door.tools.arena.score import SeriesScore
from door.tools.arena.series import Played
from engine.bots import LEVELS

STANDING = "standing"
_BAR_WIDTH = 40
_FATAL_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def competitor(name: str, limits: ProgramLimits) -> Competitor:
    if name in LEVELS:
        return Competitor(name, partial(BotPlayer, name))
    if name == STANDING:
        return Competitor(name, ArenaPlayer)
    try:
        command = shlex.split(name)
    except ValueError as error:
        raise Refused(f"cannot read the command {name!r}: {str(error).lower()}") from None
    if not (command and shutil.which(command[0])):
        raise Refused(
            f"{name!r} is not {', '.join(LEVELS)}, {STANDING} or a command that can be run"
        )
    return Competitor(name, partial(ProgramPlayer, command, limits))


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Programs are in sessions of their own, so only an orderly exit of ours ends them."""
    fatal = [each for each in _FATAL_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    for each in fatal:  # not one that is ignored, as under nohup
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)


@_exiting_on_signals()
def report(
    games: Iterator[Played], total: int, names: list[str], records: Path | None, as_json: bool
) -> str:
    """Play the games, keep their records if there is a folder for them, and give the score."""
    score = SeriesScore()
    try:
        if records:
            records.mkdir(parents=True, exist_ok=True)
            if any(records.glob("game-*.json")):
                raise Refused(f"{records} has records already; name another folder, or empty it")
        for played in _with_progress(games, total):
            score.add(played)
            if records:
                _keep(played, names, records / f"game-{played.number:0{len(str(total))}}.json")
    except OSError as error:
        raise Refused(f"cannot write {error.filename or records}: {error.strerror}") from None
    return json.dumps(score.as_json()) if as_json else score.as_text(names)


def _keep(played: Played, names: list[str], path: Path) -> None:
    if played.record:
        fields = played.record.as_json()
        fields["players"] = [names[who] for who in played.seated]
        if played.reason:
            fields["ending"]["reason"] = played.reason
        path.write_text(json.dumps(fields) + "\n")


def _with_progress(games: Iterator[Played], total: int) -> Iterator[Played]:
    if not sys.stderr.isatty():
        yield from games
        return
    try:
        _draw_bar(0, total)
        for played in games:
            _draw_bar(played.number, total)
            yield played
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _draw_bar(done: int, total: int) -> None:
    bar = "#" * (_BAR_WIDTH * done // total)
    print(f"\r[{bar:<{_BAR_WIDTH}}] {done}/{total}", end="", file=sys.stderr, flush=True)
