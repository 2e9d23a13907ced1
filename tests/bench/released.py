"""The last release and its bots, read from git, to measure today's against."""

import importlib
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from door.tools.arena.players import BotPlayer, Competitor

COMMIT = "9fc2314"
PACKAGE = "released_engine"
_THEIR_OWN = re.compile(r"\bengine(?=\.(bots|cellsets|generator|routes|survey)\b)")


def _git(*words):
    repository = Path(__file__).parents[2]
    done = subprocess.run(["git", *words], cwd=repository, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"this needs a clone that has commit {COMMIT}: {done.stderr.strip()}")
    return done.stdout


@contextmanager
def checkout():
    """A folder with all of that commit's files."""
    with tempfile.TemporaryDirectory() as folder:
        _git("archive", "--output", archive := Path(folder, "all.tar"), COMMIT)
        subprocess.run(["tar", "-xf", archive], cwd=folder, check=True)
        yield folder


@cache
def _bots():
    """They bring their own routes and mazes, and run on today's rules and views."""
    with checkout() as folder:
        package = Path(folder, "engine").rename(Path(folder, PACKAGE))
        for file in package.rglob("*.py"):
            file.write_text(_THEIR_OWN.sub(PACKAGE, file.read_text()))
        sys.path.append(folder)
        try:
            return importlib.import_module(f"{PACKAGE}.bots")
        finally:
            sys.path.remove(folder)


def released_bot(level, army, seed):
    return _bots().Bot(level, army, seed)


def released_general(**settings):
    """A competitor, with some of his level's settings changed."""

    def sit(seat):
        player = BotPlayer("general", seat)
        levels = _bots().LEVELS
        with patch.dict(levels, general=replace(levels["general"], **settings)):
            player.bot = released_bot("general", seat.terms.army, seat.seed)
        return player

    return Competitor(f"general of {COMMIT}", sit)
