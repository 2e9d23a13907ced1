"""An earlier commit and its bots, read from git, to measure today's against."""

import importlib
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from door.tools.arena.players import BotPlayer, Competitor

COMMIT = "884e69e"
PACKAGE = "released_bots"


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
def _bot_class():
    """They run on today's engine, whose rules and views are the same."""
    with tempfile.TemporaryDirectory() as folder:
        (package := Path(folder, PACKAGE)).mkdir()
        for name in _git("ls-tree", "--name-only", f"{COMMIT}:engine/bots").split():
            source = _git("show", f"{COMMIT}:engine/bots/{name}")
            (package / name).write_text(source.replace("engine.bots", PACKAGE))
        sys.path.append(folder)
        try:
            return importlib.import_module(PACKAGE).Bot
        finally:
            sys.path.remove(folder)


def released_bot(level, army, seed):
    return _bot_class()(level, army, seed)


def released_general(**settings):
    """A competitor, with some of his level's settings changed."""

    def sit(seat):
        player = BotPlayer("general", seat)
        player.bot = released_bot("general", seat.terms.army, seat.seed)
        player.bot.level = replace(player.bot.level, **settings)
        return player

    return Competitor(f"general of {COMMIT}", sit)
