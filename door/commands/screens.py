"""Commands that open a screen. They run once the visitor is logged in."""

from dataclasses import dataclass, replace

from door.accounts.logins import Logins
from door.base.errors import Advised
from door.commands.table import (
    Arguments,
    ShellCommand,
    arg,
    on_screen,
    optional,
    parser_for,
    required,
)
from door.library.uploads import file_name
from door.matches.archive import read_game_number
from door.model.news import News, Topic
from door.model.terms import PACES
from door.sessions.caller import Caller
from door.ui.sidegames.menu import read_level
from door.ui.sidegames.sidegame import SideGame
from door.ui.visitor import Visitor

TERMS_FLAGS = (
    arg("-o", dest="objects", metavar="OBJECTS"),
    arg("-p", dest="pace", metavar="PACE", choices=list(PACES)),
    arg("--typed", action="store_true"),
)
_EDITOR_FLAGS = (
    arg("-f", dest="file", metavar="FILE"),
    arg("-s", dest="setup", metavar="SETUP"),
    *TERMS_FLAGS,
)


async def choose_terms(me: Visitor, arguments: Arguments) -> None:
    if arguments.objects or arguments.pace or arguments.typed:
        terms = await me.files.terms(arguments.objects, arguments.pace or "classic")
        me.work.chosen = replace(terms, is_typed=arguments.typed)


@dataclass(frozen=True)
class ScreenCommands:
    logins: Logins

    @on_screen("play", "name an opponent; NAME alone does too", required("NAME"), optional("TTY"))
    async def play(self, me: Visitor, arguments: Arguments) -> None:
        await me.go.name_opponent(f"{arguments.name} {arguments.tty or ''}")
        me.go.to_editor()

    @on_screen(
        "war",
        "the 1985 command line; -e only edits",
        arg("-e", dest="edit_only", action="store_true"),
        *_EDITOR_FLAGS,
        optional("NAME"),
        optional("TTY"),
    )
    async def war(self, me: Visitor, arguments: Arguments) -> None:
        await self._set_up_editor(me, arguments, arguments.setup)
        if arguments.edit_only:
            me.go.to_editor(alone=True)
        elif arguments.name:
            await self.play(me, arguments)

    @on_screen("edit", "only edit", *_EDITOR_FLAGS, arg("words", metavar="SETUP", nargs="*"))
    async def edit(self, me: Visitor, arguments: Arguments) -> None:
        await self._set_up_editor(me, arguments, " ".join(arguments.words) or arguments.setup)
        me.go.to_editor(alone=True)

    async def _set_up_editor(self, me: Visitor, arguments: Arguments, setup: str | None) -> None:
        work, own = me.work, me.files
        await choose_terms(me, arguments)
        if arguments.file:
            file = file_name(arguments.file)
            if hint := await own.missing_file_hint(file):
                if setup:
                    raise Advised(hint)
                me.client.tell(News(Topic.NOTICE, f"Saving will start a new file, as {hint}"))
            work.file = file
        if setup:
            work.load(*await own.find_setup(setup, work.file))

    async def _readmit_guest(self, caller: Caller, arguments: Arguments) -> None:
        if code := _guest_code(arguments):
            await self.logins.readmit_guest(caller, code)

    @on_screen(
        "resume",
        "back into an unfinished match",
        arg("which", metavar="GAME|CODE", nargs="?"),
        log_in=_readmit_guest,
    )
    async def resume(self, me: Visitor, arguments: Arguments) -> None:
        is_game = arguments.which and not _guest_code(arguments)
        await me.go.resume(read_game_number(arguments.which) if is_game else None)

    @on_screen("tutorial", "learn the game in five minutes")
    async def tutorial(self, me: Visitor, arguments: Arguments) -> None:
        me.go.open("tutorial")

    @on_screen(
        "watch",
        "watch a match, or follow an event's best games",
        optional("NAME"),
        arg("--event", metavar="EVENT"),
    )
    async def watch_match(self, me: Visitor, arguments: Arguments) -> None:
        if arguments.event:
            await me.go.load("event", arguments.event, True)
        elif arguments.name:
            await me.go.load("watch player", arguments.name)
        else:
            me.go.open("watch")

    @on_screen("replay", "replay a finished game", required("GAME"))
    async def replay(self, me: Visitor, arguments: Arguments) -> None:
        await me.go.load("replay", read_game_number(arguments.game))


def side_game_command(game: type[SideGame]) -> ShellCommand:
    async def play(me: Visitor, arguments: Arguments) -> None:
        me.go.open("side game", game, read_level(game, getattr(arguments, "level", None)))

    level = [optional("LEVEL")] if len(game.levels) > 1 else []
    return ShellCommand(f"play {game.title}", parser_for(game.name, *level), play, True)


def _guest_code(arguments: Arguments) -> str | None:
    which: str = arguments.which or ""
    return which if len(which) >= 8 and not which.lstrip("#").isdigit() else None
