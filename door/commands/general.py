"""Help, and the Go board code."""

from collections.abc import Mapping
from dataclasses import dataclass

from door.base.errors import Refused
from door.commands.call import Call
from door.commands.table import JSON, Arguments, ShellCommand, arg, optional, plain
from door.tools import go


@dataclass(frozen=True)
class GeneralCommands:
    commands: Mapping[str, ShellCommand]  # the whole table, these included

    @plain("help", "this list", optional("COMMAND"), JSON)
    async def show_help(self, call: Call, arguments: Arguments) -> None:
        def entries(names: list[str]) -> list[str]:
            lines = []
            for name in names:
                synopsis, text = self.commands[name].parser.synopsis, self.commands[name].help
                if len(synopsis) > 30:
                    lines.append(f"  {synopsis}")
                    synopsis = ""
                lines.append(f"  {synopsis:30} {text}")
            return lines

        if arguments.json:
            await call.write_json([each.as_json() for each in self.commands.values()])
            return
        if arguments.command:
            if arguments.command not in self.commands:
                raise Refused(f"there is no command {arguments.command[:40]!r}")
            await call.write_lines(entries([arguments.command]))
            return
        ssh = call.address.ssh
        await call.write_lines(
            [
                f"WAR, David I. Bell's two-player maze game of 1985. To play: {ssh()}",
                "",
                f"With a screen: {ssh('COMMAND', terminal=True)}",
                *entries([name for name, each in self.commands.items() if each.needs_screen]),
                "",
                f"Plain: {ssh('COMMAND')}",
                *entries([name for name, each in self.commands.items() if not each.needs_screen]),
                "",
                f"Your files are also there for scp and sftp: {call.address.scp('boards.war')}",
                f"With no key, or with many, log in as yourself: {ssh(user='NAME')}",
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
