"""One table of commands, which gives dispatch, arguments and help."""

import argparse
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from door.commands.call import Call
from door.errors import Refused
from door.screens.frame.visit import Visit

Arguments = argparse.Namespace
Plain = Callable[[Call, Arguments], Awaitable[None]]
OnScreen = Callable[[Visit, Arguments], Awaitable[None]]
Spec = tuple[str, dict[str, Any]]


class Parser(argparse.ArgumentParser):
    """Raises where argparse would print and exit, which would be on the server."""

    @property
    def synopsis(self) -> str:
        return " ".join(self.format_usage().split()[1:])

    def error(self, message: str) -> NoReturn:
        raise Refused(f"{message[:200]}; usage: {self.synopsis}")


@dataclass(frozen=True)
class Command:
    help: str
    parser: Parser
    plain: Plain | None = None
    on_screen: OnScreen | None = None


COMMANDS: dict[str, Command] = {}


def arg(name: str, **options: Any) -> Spec:
    return name, options


def optional(name: str) -> Spec:
    return arg(name.lower(), metavar=name, nargs="?")


def required(name: str) -> Spec:
    return arg(name.lower(), metavar=name)


JSON = arg("--json", action="store_true")


def parser_for(name: str, *specs: Spec) -> Parser:
    parser = Parser(prog=name, add_help=False)
    for flag, options in specs:
        parser.add_argument(flag, **options)
    return parser


def plain(name: str, help: str, *specs: Spec) -> Callable[[Plain], Plain]:
    def register(run: Plain) -> Plain:
        COMMANDS[name] = Command(help, parser_for(name, *specs), plain=run)
        return run

    return register


def on_screen(name: str, help: str, *specs: Spec) -> Callable[[OnScreen], OnScreen]:
    def register(run: OnScreen) -> OnScreen:
        COMMANDS[name] = Command(help, parser_for(name, *specs), on_screen=run)
        return run

    return register
