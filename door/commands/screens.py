"""Commands that open a screen. They run once the visitor is logged in."""

from functools import partial

from door.commands.table import Arguments, arg, on_screen, optional, required
from door.errors import Refused
from door.matches.archive import read_game_number
from door.matches.terms import PACES
from door.news import News, Topic
from door.screens import opponents
from door.screens.doors.menu import DOORS, read_level
from door.screens.doors.sidegame import SideGame
from door.screens.editor import EditorScreen
from door.screens.frame.visit import Visit
from door.screens.replay import open_replay
from door.screens.tutorial.course import start_tutorial
from door.screens.watch import WatchListScreen, watch
from door.uploads import file_name

_BENCH_FLAGS = (
    arg("-f", dest="file", metavar="FILE"),
    arg("-s", dest="setup", metavar="SETUP"),
    arg("-o", dest="objects", metavar="OBJECTS"),
    arg("-p", dest="pace", metavar="PACE", choices=list(PACES)),
)


@on_screen("play", "name an opponent; NAME alone does too", required("NAME"), optional("TTY"))
async def play(visit: Visit, arguments: Arguments) -> None:
    await opponents.name_opponent(visit, f"{arguments.name} {arguments.tty or ''}")
    visit.guide.to_editor()


@on_screen(
    "war",
    "the 1985 command line; -e only edits",
    arg("-e", dest="edit_only", action="store_true"),
    *_BENCH_FLAGS,
    optional("NAME"),
    optional("TTY"),
)
async def war(visit: Visit, arguments: Arguments) -> None:
    await _set_up_bench(visit, arguments, arguments.setup)
    if arguments.edit_only:
        visit.show(EditorScreen(visit))
    elif arguments.name:
        await play(visit, arguments)


@on_screen("edit", "only edit", *_BENCH_FLAGS, arg("words", metavar="SETUP", nargs="*"))
async def edit(visit: Visit, arguments: Arguments) -> None:
    await _set_up_bench(visit, arguments, " ".join(arguments.words) or arguments.setup)
    visit.show(EditorScreen(visit))


async def _set_up_bench(visit: Visit, arguments: Arguments, setup: str | None) -> None:
    bench, shelf = visit.bench, visit.hub.shelf(visit.line.account)
    if arguments.objects or arguments.pace:
        bench.chosen = await shelf.terms(arguments.objects, arguments.pace or "classic")
    if arguments.file:
        file = file_name(arguments.file)
        if hint := await shelf.missing_file_hint(file):
            if setup:
                raise Refused(hint)
            visit.line.tell(News(Topic.NOTICE, f"Saving will start a new file, as {hint}"))
        bench.file = file
    if setup:
        bench.load(*await shelf.find_setup(setup, bench.file))


@on_screen("resume", "back into an unfinished match", arg("which", metavar="GAME|CODE", nargs="?"))
async def resume(visit: Visit, arguments: Arguments) -> None:
    is_game = arguments.which and not guest_code(arguments)
    await opponents.resume(visit, read_game_number(arguments.which) if is_game else None)


def guest_code(arguments: Arguments) -> str | None:
    which: str = getattr(arguments, "which", None) or ""
    return which if len(which) >= 8 and not which.lstrip("#").isdigit() else None


@on_screen("tutorial", "learn the game in five minutes")
async def tutorial(visit: Visit, arguments: Arguments) -> None:
    start_tutorial(visit)


@on_screen("watch", "watch a match", optional("NAME"))
async def watch_match(visit: Visit, arguments: Arguments) -> None:
    if arguments.name:
        await watch(visit, arguments.name)
    else:
        visit.show(WatchListScreen(visit))


@on_screen("replay", "replay a finished game", required("GAME"))
async def replay(visit: Visit, arguments: Arguments) -> None:
    await open_replay(visit, read_game_number(arguments.game))


async def _side_door(door: type[SideGame], visit: Visit, arguments: Arguments) -> None:
    visit.show(door(visit, read_level(door, getattr(arguments, "level", None))))


for _door in DOORS:
    _level = [optional("LEVEL")] if len(_door.levels) > 1 else []
    on_screen(_door.name, f"play {_door.title}", *_level)(partial(_side_door, _door))
