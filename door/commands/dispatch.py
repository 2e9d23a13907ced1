"""From a session's request to whatever serves it: a screen, a command, the API or a folder."""

import shlex
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from door.accounts.bbses import ONLY_VOUCHES, Bbses, read_door_command
from door.base.address import Address
from door.base.errors import Refused
from door.commands.call import Call, who_are_you
from door.commands.table import ShellCommand
from door.library.library import Library
from door.library.virtual_folder import VirtualFolder
from door.model.names import is_well_formed
from door.sessions.bbs_terminal import adapted
from door.sessions.connection import Handler, Session, SessionRequest
from door.sessions.registry import Sessions
from door.ui.visitor import Errand

_MAX_COMMAND = 1000


@dataclass(frozen=True)
class Dispatcher:
    commands: Mapping[str, ShellCommand]
    _sessions: Sessions
    _bbses: Bbses
    _library: Library
    _address: Address
    _start_visit: Callable[[Session, SessionRequest, Errand], Handler]
    _start_api: Callable[[Session, SessionRequest], Handler]

    def start(self, session: Session, request: SessionRequest) -> None:
        try:
            self._sessions.check_not_barred(session.caller)
            if self._bbses.has_key_of(session.caller):
                session.handler = self._visit_from_bbs(session, request)
            else:
                session.handler = self._handler_for(session, request)
        except Refused as refusal:
            self._refuse(session, request, str(refusal))

    def folder_for(self, session: Session, request: SessionRequest) -> VirtualFolder | None:
        """For a file transfer. Without one, the session has been told why."""
        caller = session.caller
        is_bbs = self._bbses.has_key_of(caller)
        reason = ONLY_VOUCHES if is_bbs else self._sessions.why_barred(caller)
        if reason or caller.account is None:
            self._refuse(session, request, reason or who_are_you(caller, self._address))
            return None
        count_upload = partial(self._sessions.count_command, caller)
        return self._library.folder_of(caller.account, count_upload)

    def refuse_subsystem(self, session: Session, request: SessionRequest) -> None:
        example = self._address.ssh("war -s SETUP NAME", terminal=True)
        reason = f"ssh took that -s for its own; put war before the flags: {example}"
        self._refuse(session, request, reason)

    def _refuse(self, session: Session, request: SessionRequest, reason: str) -> None:
        async def fail(call: Call) -> None:
            raise Refused(reason)

        session.handler = self._call(session, request, fail)

    def _call(
        self, session: Session, request: SessionRequest, run: Callable[[Call], Awaitable[None]]
    ) -> Call:
        async def count_and_run(call: Call) -> None:
            self._sessions.count_command(call.caller)
            await run(call)

        return Call(session, request, self._address, count_and_run)

    def _handler_for(self, session: Session, request: SessionRequest) -> Handler:
        def require_terminal(why: str) -> None:
            if request.term is None:
                user = session.caller.user if is_well_formed(session.caller.user) else "war"
                again = self._address.ssh(request.command[:80], user, terminal=True)
                raise Refused(f"{why}; add -t: {again}")

        words = _split(request.command)
        if not words:
            require_terminal("the lobby needs a terminal")
            return self._visit(session, request, Errand())
        if words == ["api"]:
            return self._start_api(session, request)
        name, *rest = self._with_command_word(words, require_terminal)
        command = self.commands[name]
        arguments = command.parser.parse_intermixed_args(rest)
        run = partial(command.run, arguments=arguments)
        if not command.needs_screen or getattr(arguments, "json", False):
            return self._call(session, request, run)
        require_terminal("this needs a terminal")
        log_in = command.log_in and partial(command.log_in, arguments=arguments)
        return self._visit(session, request, Errand(run, log_in))

    def _visit(self, session: Session, request: SessionRequest, errand: Errand) -> Handler:
        return adapted(session, request, lambda as_is: self._start_visit(session, as_is, errand))

    def _visit_from_bbs(self, session: Session, request: SessionRequest) -> Handler:
        number, alias = read_door_command(request.command)
        if request.term is None:
            raise Refused(ONLY_VOUCHES)
        vouch = Errand(log_in=lambda _: self._bbses.vouch(session, number, alias))
        return self._visit(session, request, vouch)

    def _with_command_word(
        self, words: list[str], require_terminal: Callable[[str], None]
    ) -> list[str]:
        first = words[0]
        if "mosh-server" in first:
            raise Refused(
                "mosh does not work here, but a dropped match is paused, and waits for resume. "
                f"Use: {self._address.ssh()}"
            )
        if {"-h", "--help"} & set(words):
            return ["help", *([first] if first in self.commands else [])]
        if first.lower() in self.commands:
            return [first.lower(), *words[1:]]
        if first.startswith("-"):
            return ["war", *words]
        unknown = f"unknown command {first[:40]!r}; for a list: {self._address.ssh('help')}"
        if not is_well_formed(first) or len(words) > 2:
            raise Refused(unknown)
        require_terminal(f"{unknown}  Naming an opponent needs a terminal")
        return ["play", *words]


def _split(command: str) -> list[str]:
    if len(command) > _MAX_COMMAND:
        raise Refused(f"a command has at most {_MAX_COMMAND:,} characters")
    try:
        # Backslashes stay, for Windows paths.
        return shlex.split(command.replace("\\", "\\\\"))
    except ValueError:  # a lone apostrophe in a name
        return command.split()
