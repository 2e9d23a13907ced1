"""Stands between a BBS terminal and its screens, which then need not know it from an xterm."""

import re
from collections.abc import Callable
from dataclasses import replace

from door.sessions.connection import Handler, Session, SessionRequest
from door.term import bbs
from door.term.kinds import kind_of

_WHERE_IS_THE_CURSOR, _ANSWER = b"\x1b[6n", re.compile(rb"\x1b\[[0-9]+;[0-9]+R")
_NETRUNNER_SAYS, _NETRUNNER_HAS = ("ansi-256color", (80, 48)), (80, 25)


def adapted(
    session: Session, request: SessionRequest, start: Callable[[SessionRequest], Handler]
) -> Handler:
    """Its SSH ignores a keepalive, so the terminal itself is probed.

    One that has never answered that either is not taken for dead when it is silent.
    """
    kind, connection = kind_of(request.term or ""), session.connection
    if kind not in bbs.KINDS:
        return start(request)

    def keys_in(data: bytes) -> bytes:
        keys, answers = _ANSWER.subn(b"", data)
        if answers:
            connection.answers_probes = True
        return bbs.as_xterm_input(keys, kind)

    if (request.term, request.size) == _NETRUNNER_SAYS:
        request = replace(request, size=_NETRUNNER_HAS)
    session.is_bbs_terminal = True
    handler = start(request)
    session.keys_in, session.terminal_probe = keys_in, _WHERE_IS_THE_CURSOR
    connection.answers_probes = False
    session.write(_WHERE_IS_THE_CURSOR)
    return handler
