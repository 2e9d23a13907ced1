"""The `wardoor` command."""

import argparse
import math
import os
import re
import sys
from collections.abc import Callable
from dataclasses import fields
from importlib.metadata import version
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

from door.base.address import DEFAULT_PORT, Address
from door.base.errors import EXPECTED
from door.base.limits import Limits
from door.host.datafolder import default_folder
from door.host.logs import start_logging
from door.host.units import write_units
from door.model.terms import Terms
from door.settings import LOOPBACK, Settings
from door.tools import go, offline
from door.tools.arena import command as arena
from door.tools.arena.programs import ProgramLimits
from door.tools.arena.series import series
from engine.bots import LEVELS
from engine.generator import STYLES

Arguments = argparse.Namespace

# Each operation's arguments, as argparse counts them, and its help.
_ADMIN: dict[str, tuple[str, str]] = {
    "who": ("", "who is on, from where"),
    "announce": ("TEXT+", "tell everybody who is on"),
    "kick": ("NAME|LINE", "disconnect a player or one line"),
    "ban": ("NAME|KEY|ADDRESS", "keep out a name, a SHA256: fingerprint, an address or a network"),
    "unban": ("NAME|KEY|ADDRESS", "lift a ban"),
    "bans": ("", "list the bans"),
    "mute": ("NAME MINUTES?", "stop a player's talk, for a time or until unmute"),
    "unmute": ("NAME", "let them talk again"),
    "mutes": ("", "list who is muted, and until when"),
    "reports": ("NUMBER?", "list players' reports, or show one with its talk"),
    "close-report": ("NUMBER", "delete a report that has been dealt with"),
    "motd": ("TEXT*", "show or set the message of the day; off removes it"),
    "registration": ("open|invite|closed?", "show or set who may register"),
    "invite": ("COUNT?", "print codes that each register one player"),
    "invites": ("", "list those that are unused"),
    "uninvite": ("CODE|ID", "withdraw one"),
    "guests": ("on|off?", "show or set whether guests may play"),
    "bbs": (
        "add|remove? TAG? KEYFILE?",
        "list the BBSes that bring callers, add one, or remove it",
    ),
    "accounts": ("NAME?", "list accounts with their keys and storage, the largest first"),
    "reset-password": ("NAME", "set a random password, and print it"),
    "reset-key": ("NAME KEYFILE?", "remove a player's keys, and add the one in KEYFILE"),
    "delete": ("NAME", "delete an account; its name stays retired"),
    "unpublish": ("FORT", "remove a fort, by its number or name"),
    "end-event": ("NAME", "end an event, whoever made it"),
    "backup": ("FILE?", "copy the database and the host keys, into backups/ or to FILE"),
    "check": ("", "check the database, each backup and the host keys"),
    "restore": ("FILE HOSTKEYS?", "put a backup in place, with its keys or those in HOSTKEYS"),
    "restore-keys": ("FILE|DIR?", "put back lost host keys, by default from the newest backup"),
    "accept-keys": ("", "go on with changed host keys, and make those that are missing"),
    "start-afresh": ("", "make a database with no players, in place of a lost or damaged one"),
}


def main(words: list[str] | None = None) -> None:
    try:
        arguments = _parser().parse_args(words)
        arguments.run(arguments)
        sys.stdout.flush()
    except EXPECTED as error:
        sys.exit(f"wardoor: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting fails again
        sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wardoor", description="WAR (1985) as an SSH door.")
    parser.add_argument("--version", action="version", version=f"wardoor {version('wardoor')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, help: str, run: Callable[[Arguments], object]
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.set_defaults(run=run)
        return added

    _add_settings(command("serve", "run the server", _serve))
    _add_operations(command("admin", "look after a server, on its host", _admin))

    add = command("replay", "print the state of a recorded game", _replay).add_argument
    add("file", metavar="FILE")
    add("--turn", metavar="N", type=_number(int, 0), help="after this turn; by default the last")
    add("--json", action="store_true")

    add = command(
        "check", "say what a setup or object file is understood to hold", _check
    ).add_argument
    add("file", metavar="FILE")
    add("-o", dest="objects", metavar="OBJECTFILE", help="check against this army")

    add = command("maze", "print a generated setup", _maze).add_argument
    add("--seed", metavar="N", type=int)
    add("--style", choices=list(STYLES))
    add("-o", dest="objects", metavar="OBJECTFILE", help="for this army")

    add = command("arena", "play bots and programs against each other", _arena).add_argument
    players = f"{', '.join(LEVELS)}, {arena.STANDING}, or a command in quotes"
    add("players", metavar="PLAYER", nargs=2, help=players)
    add("--games", metavar="N", type=_number(int, 1), default=100)
    add("--seed", metavar="N", type=int, default=0)
    add("-o", dest="objects", metavar="OBJECTS", help="the army: a file or a shipped name")
    add("--maze", metavar="FILE", help="the second player's setups: a file or a shipped name")
    add("--records", metavar="DIR", type=Path, help="keep each game's record there")
    keys, seconds = ProgramLimits()
    typing = f"a program's keys a second, by default {keys:g}; 0 for no limit"
    add("--keys", metavar="N", type=_number(float, 0, 1000), default=keys, help=typing)
    waiting = f"for a program's answer, by default {seconds:g}"
    add(
        "--timeout",
        metavar="SECONDS",
        type=_number(float, 0.1, 86400),
        default=seconds,
        help=waiting,
    )
    add("--json", action="store_true")

    add = command("units", "write the systemd units", _units).add_argument
    add("--port", metavar="P", type=_number(int, 1, 65535), help=f"at first {DEFAULT_PORT}")
    add("--dir", metavar="DIR", type=Path, default=Path(), help="by default the current folder")

    add = command("go", "the Go board code, from stdin to stdout", _go).add_argument
    add("direction", choices=go.DIRECTIONS)
    for name in go.SYMBOLS:
        add(f"--{name}", metavar="C")
    return parser


def _number(
    kind: Callable[[str], float], least: float, most: float = math.inf
) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            limits = f"at least {least}" if most == math.inf else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"{text} is not {limits}")
        return kind(text)

    return number


def _public(text: str) -> str:
    try:
        Address.read(text, DEFAULT_PORT)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _web_url(text: str) -> str:
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?/?", text.lower()):
        raise argparse.ArgumentTypeError(f"{text!r} is not like https://HOST[:PORT], with no path")
    return text.lower().removesuffix("/")


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(each, strict=False) for each in text.replace(",", " ").split())
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _variable(flag: str) -> str | None:
    return os.environ.get("WARDOOR_" + flag.removeprefix("--").upper().replace("-", "_")) or None


def _add_settings(parser: argparse.ArgumentParser) -> None:
    def add(flag: str, metavar: str, type: Any, default: object, help: str) -> None:
        # argparse converts and checks a default that is a string, as a variable's is.
        parser.add_argument(
            flag, metavar=metavar, type=type, default=_variable(flag) or default, help=help
        )

    parser.epilog = (
        "Each setting can also come from a variable: WARDOOR_PORT, WARDOOR_LIMIT_TALK, ..."
    )
    add("--host", "H", str, "127.0.0.1", "the address to listen on; 0.0.0.0 or :: for all")
    add("--port", "P", _number(int, 0, 65535), DEFAULT_PORT, "default %(default)s")
    add("--data", "DIR", Path, None, "by default wardoor in your user's data folder")
    add("--hostkeys", "DIR", Path, None, "by default hostkeys in the data folder")
    add("--turn-seconds", "S", _number(float, 0.001, 3600), 1.0, "one turn at the classic pace")
    add("--public", "HOST[:PORT]", _public, None, "the address that hints give to players")
    add("--web-port", "P", _number(int, 0, 65535), None, "serve browsers too, on this port")
    add("--web-host", "H", str, "127.0.0.1", "the address on which to listen for them")
    add("--web-url", "URL", _web_url, None, "where they find it, such as https://war.example.org")
    help = "whose X-Forwarded-For is believed, with commas between; by default loopback"
    add("--web-proxies", "NETWORKS", _networks, LOOPBACK, help)
    add("--metrics-port", "P", _number(int, 1, 65535), None, "serve Prometheus metrics on loopback")
    is_unlimited = (_variable("--unlimited") or "").lower() in ("1", "true", "yes", "on")
    help = "lift the per-address limits, for load tests"
    parser.add_argument("--unlimited", action="store_true", default=is_unlimited, help=help)
    for limit in fields(Limits):
        flag, help = f"--limit-{limit.name.replace('_', '-')}", limit.metadata["meaning"]
        add(flag, "N", _number(int, 1), limit.default, f"{help} (%(default)s)")


def _add_operations(parser: argparse.ArgumentParser) -> None:
    def add_folders(to: argparse.ArgumentParser, default: Callable[[str], object]) -> None:
        for flag in ("--data", "--hostkeys"):
            help = "by default it is looked for"
            to.add_argument(flag, metavar="DIR", type=Path, default=default(flag), help=help)

    add_folders(parser, _variable)
    operations = parser.add_subparsers(required=True, dest="operation", metavar="OPERATION")
    for name, (words, help) in _ADMIN.items():
        operation = operations.add_parser(name, help=help, description=help)
        add_folders(operation, lambda _: argparse.SUPPRESS)
        if name == "backup":
            help = "keep it among the timer's, which no other backup pushes out"
            nightly: dict[str, Any] = {"dest": "operation", "const": "nightly-backup"}
            operation.add_argument(
                "--nightly", action="store_const", default=name, help=help, **nightly
            )
        for dest, word in zip(("first", "second", "third"), words.split(), strict=False):
            count = word[-1] if word[-1] in "+?*" else None
            operation.add_argument(dest, metavar=word.rstrip("+?*"), nargs=count)


def _serve(arguments: Arguments) -> None:
    # The other commands start faster without these.
    from door.host.recovery import take_over_from_checkout
    from door.host.server_keys import key_folder
    from door.server import serve

    limits = Limits(
        **{each.name: getattr(arguments, f"limit_{each.name}") for each in fields(Limits)}
    )
    data = arguments.data or default_folder()
    settings = Settings(
        data=data,
        hostkeys=arguments.hostkeys or key_folder(data),
        host=arguments.host,
        port=arguments.port,
        turn_seconds=arguments.turn_seconds,
        public=arguments.public,
        metrics_port=arguments.metrics_port,
        web_port=arguments.web_port,
        web_host=arguments.web_host,
        web_url=arguments.web_url,
        web_proxies=arguments.web_proxies,
        limits=limits.without_address_limits() if arguments.unlimited else limits,
    )
    if not (arguments.data or arguments.hostkeys) and (
        told := take_over_from_checkout(data, settings.hostkeys)
    ):
        print(told, file=sys.stderr)
    start_logging()
    serve(settings)


def _admin(arguments: Arguments) -> None:
    from door.host.admin_command import run_admin

    first, *rest = (getattr(arguments, each, None) for each in ("first", "second", "third"))
    words = first if isinstance(first, list) else [first, *rest]
    given = [word for word in words if word is not None]
    run_admin(arguments.operation.replace("-", "_"), given, arguments.data, arguments.hostkeys)


def _replay(arguments: Arguments) -> None:
    print(offline.replay(arguments.file, arguments.turn, arguments.json))


def _check(arguments: Arguments) -> None:
    understood, notes = offline.check(arguments.file, arguments.objects)
    print(understood, flush=True)
    for note in notes:
        print(note, file=sys.stderr)


def _maze(arguments: Arguments) -> None:
    print(offline.maze(arguments.seed, arguments.style, arguments.objects), end="")


def _arena(arguments: Arguments) -> None:
    names, limits = arguments.players, ProgramLimits(arguments.keys, arguments.timeout)
    competitors = [arena.competitor(name, limits) for name in names]
    army = offline.find_army(arguments.objects)
    mazes = offline.find_setups(arguments.maze, army) if arguments.maze else []
    terms = Terms(army, Path(arguments.objects or "").stem)
    games = series(competitors, terms, arguments.games, arguments.seed, mazes)
    print(arena.report(games, arguments.games, names, arguments.records, arguments.json))


def _units(arguments: Arguments) -> None:
    for unit, beside in write_units(arguments.dir, arguments.port):
        print(unit, flush=True)
        if beside:
            print(f"Kept your edits to {unit.name}; compare it with {beside}", file=sys.stderr)


def _go(arguments: Arguments) -> None:
    print(go.convert(offline.read_file("-", go.MAX_BYTES), vars(arguments)), end="")
