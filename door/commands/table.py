"""One table of commands, which gives dispatch, arguments and help."""

import argparse
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NoReturn, TypeVar

from door.base.errors import Refused

Arguments = argparse.Namespace
Method = TypeVar("Method", bound=Callable[..., Awaitable[None]])
Run = Callable[..., Awaitable[None]]
Spec = tuple[str, dict[str, Any]]


class Parser(argparse.ArgumentParser):
    """Raises where argparse would print and exit, which would be on the server."""

    @property
    def synopsis(self) -> str:
        """A name of several words is one thing, though argparse would show it as many."""
        usage = " ".join(self.format_usage().split()[1:])
        return re.sub(r"(\w+) \[\1 \.\.\.\]|(\w+) \.\.\.", r"\1\2", usage)

    def error(self, message: str) -> NoReturn:
        raise Refused(f"{message[:200]}; usage: {self.synopsis}")


@dataclass(frozen=True)
class ShellCommand:
    help: str
    parser: Parser
    run: Run  # of a `Call` or a `Visitor`, and the arguments
    needs_screen: bool
    log_in: Run | None = None  # of a `Caller`, whom it may give an account before the screen opens

    def as_json(self) -> dict[str, str]:
        return {"name": self.parser.prog, "usage": self.parser.synopsis, "help": self.help}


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


def plain(
    name: str, help: str, *specs: Spec, needs_screen: bool = False, log_in: Run | None = None
) -> Callable[[Method], Method]:
    """Make a command of a method, whose class holds the services that it needs."""

    def mark(method: Method) -> Method:
        vars(method)["command"] = ShellCommand(
            help, parser_for(name, *specs), method, needs_screen, log_in
        )
        return method

    return mark


on_screen = partial(plain, needs_screen=True)


def commands_of(*groups: object) -> dict[str, ShellCommand]:
    """Each group is one command, or an object with methods that are marked as commands."""
    marked = [
        replace(
            command,
            run=partial(command.run, group),
            log_in=command.log_in and partial(command.log_in, group),
        )
        for group in groups
        for member in vars(type(group)).values()
        if (command := getattr(member, "command", None))
    ]
    given = [each for each in groups if isinstance(each, ShellCommand)]
    return {each.parser.prog: each for each in marked + given}
