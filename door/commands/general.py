"""Help, and the Go board code."""

from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import wrap

from door.base.errors import Refused
from door.commands.call import Call
from door.commands.table import JSON, Arguments, ShellCommand, arg, optional, plain
from door.tools import go

_FIRST = (
    "play",
    "friend",
    "resume",
    "tutorial",
    "daily",
    "watch",
    "register",
    "who",
    "mazes",
    "ladder",
    "help",
)


@dataclass(frozen=True)
class GeneralCommands:
    commands: Mapping[str, ShellCommand]  # the whole table, these included

    @plain("help", "the commands; `help all` has every one", optional("COMMAND"), JSON)
    async def show_help(self, call: Call, arguments: Arguments) -> None:
        def entries(names: list[str]) -> list[str]:
            lines = []
            for name in names:
                synopsis, text = self.commands[name].parser.synopsis, self.commands[name].help
                if len(synopsis) > 30:
                    lines += wrap(
                        synopsis,
                        80,
                        initial_indent="  ",
                        subsequent_indent="      ",
                        break_on_hyphens=False,
                    )
                    synopsis = ""
                lines += wrap(
                    text, 80, initial_indent=f"  {synopsis:30} ", subsequent_indent=" " * 33
                )
            return lines

        if arguments.json:
            await call.write_json([each.as_json() for each in self.commands.values()])
            return
        ssh, commands = call.address.ssh, self.commands
        if arguments.command in commands:
            await call.write_lines(entries([arguments.command]))
            return
        if arguments.command not in (None, "all"):
            raise Refused(f"there is no command {arguments.command[:40]!r}")
        names = [*commands] if arguments.command else _FIRST
        await call.write_lines(
            [
                "WAR, David I. Bell's two-player maze game of 1985.",
                f"To play: {ssh()}",
                "",
                f"With a screen: {ssh('COMMAND', terminal=True)}",
                *entries([name for name in names if commands[name].needs_screen]),
                f"Plain: {ssh('COMMAND')}",
                *entries([name for name in names if not commands[name].needs_screen]),
                "",
                f"To upload mazes: {call.address.scp('boards.war')}",
                f"With no key, or with many: {ssh(user='NAME')}",
            ]
        )

    @plain("api", "JSON lines, for programs that play")
    async def api(self, call: Call, arguments: Arguments) -> None:
        """Only a different spelling comes here: `api` itself gets a session of its own."""
        raise Refused("write api in lower case")

    @plain(
        "go",
        "the Go board code, from stdin to stdout",
        arg("direction", choices=go.DIRECTIONS),
        *(arg(f"--{name}", metavar="C") for name in go.SYMBOLS),
    )
    async def go_code(self, call: Call, arguments: Arguments) -> None:
        await call.write(go.convert(await call.read_input(), vars(arguments)))
