"""From a request to whatever serves it: the lobby, a screen, a plain command or the API."""

import shlex

from door.api.session import ApiSession
from door.bans import BANNED
from door.channel import LOST_ACCOUNT, Channel, Handler, Request
from door.commands.call import Call
from door.commands.screens import guest_code
from door.commands.table import COMMANDS
from door.errors import Refused
from door.hub import Hub
from door.names import is_well_formed
from door.screens.reception import start_visit

_MAX_COMMAND = 1000


def open_session(hub: Hub, channel: Channel, request: Request) -> Handler:
    try:
        return _dispatch(hub, channel, request)
    except Refused as refusal:
        return refuse(hub, channel, request, str(refusal))


def refuse(hub: Hub, channel: Channel, request: Request, reason: str) -> Handler:
    async def fail(call: Call) -> None:
        raise Refused(reason)

    return Call(hub, channel, request, fail)


def _dispatch(hub: Hub, channel: Channel, request: Request) -> Handler:
    if hub.accounts.bans.cover(request.caller):
        raise Refused(BANNED)
    if request.caller.has_lost_account:
        raise Refused(LOST_ACCOUNT)
    words = _split(request.command)
    if not words:
        _require_terminal(hub, request, "the lobby needs a terminal")
        return start_visit(hub, channel, request, None)
    if words == ["api"]:
        return ApiSession(hub, channel, request)
    name, *rest = _with_command_word(hub, request, words)
    command = COMMANDS[name]
    arguments = command.parser.parse_intermixed_args(rest)
    if run := command.plain:
        return Call(hub, channel, request, lambda call: run(call, arguments))
    _require_terminal(hub, request, "this needs a terminal")
    errand = command.on_screen
    assert errand
    code = guest_code(arguments)
    return start_visit(hub, channel, request, lambda visit: errand(visit, arguments), code)


def _split(command: str) -> list[str]:
    if len(command) > _MAX_COMMAND:
        raise Refused(f"a command has at most {_MAX_COMMAND:,} characters")
    try:
        # Backslashes stay, for Windows paths.
        return shlex.split(command.replace("\\", "\\\\"))
    except ValueError:  # a lone apostrophe in a name
        return command.split()


def _with_command_word(hub: Hub, request: Request, words: list[str]) -> list[str]:
    first = words[0]
    if "mosh-server" in first:
        raise Refused(f"mosh does not work here. Use: {hub.address.ssh()}")
    if {"-h", "--help"} & set(words):
        return ["help", *([first] if first in COMMANDS else [])]
    if first.lower() in COMMANDS:
        return [first.lower(), *words[1:]]
    if first.startswith("-"):
        return ["war", *words]
    unknown = f"unknown command {first[:40]!r}; for a list: {hub.address.ssh('help')}"
    if not is_well_formed(first) or len(words) > 2:
        raise Refused(unknown)
    _require_terminal(hub, request, f"{unknown}  Naming an opponent needs a terminal")
    return ["play", *words]


def _require_terminal(hub: Hub, request: Request, why: str) -> None:
    if request.term is None:
        user = request.caller.user if is_well_formed(request.caller.user) else "war"
        raise Refused(
            f"{why}; add -t: {hub.address.ssh(request.command[:80], user, terminal=True)}"
        )
