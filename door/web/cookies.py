"""Knowing a browser again. Its cookie proves nothing until a login makes it an account's key."""

import re
import secrets
from weakref import WeakValueDictionary

from aiohttp import web

from door.accounts.logins import Logins
from door.base.clock import DAY
from door.model.browsers import browser_key
from door.sessions.caller import Caller
from door.sessions.connection import Session
from door.web.guard import ASKER

_FORM = re.compile(r"[A-Za-z0-9_-]{43}")
_LIFETIME = int(400 * DAY)  # the most that browsers allow; each visit renews it
# By a word of the User-Agent. Each also claims to be those that follow it.
_MAKES = {"Firefox": "Firefox", "Edg": "Edge", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"Android": "Android", "iPhone": "iPhone", "iPad": "iPad", "CrOS": "Chromebook"}
_SYSTEMS |= {"Windows": "Windows", "Mac": "Mac", "Linux": "Linux"}


class Cookies:
    def __init__(self, logins: Logins, port: int) -> None:
        """Browsers share cookies among a host's ports, so each server's has its own name."""
        self._logins, self._name = logins, f"wardoor-{port}"
        self._sessions: WeakValueDictionary[str, Session] = WeakValueDictionary()

    async def identify(self, request: web.Request) -> tuple[Caller, str]:
        """The caller, and the cookie that their browser is to keep.

        One that is nobody's key is replaced, so that a revoked or planted one never becomes a key;
        but not while another tab is about to log in with it.
        """
        asker, kind = request[ASKER], _kind_of(request.headers.get("User-Agent", ""))
        caller = Caller(asker.connection.address)
        caller.is_in_the_clear = not (asker.is_https or asker.is_local)
        cookie = request.cookies.get(self._name_for(request), "")
        if _FORM.fullmatch(cookie) and (
            proof := await self._logins.prove_key(browser_key(cookie, kind))
        ):
            caller.become(*proof)
        other_tab = self._sessions.get(cookie)
        if not (
            caller.account or (other_tab and other_tab.is_open and not other_tab.caller.account)
        ):
            cookie = secrets.token_urlsafe(32)
        caller.key = browser_key(cookie, kind)
        return caller, cookie

    def give(self, cookie: str, request: web.Request, response: web.StreamResponse) -> None:
        name, secure = self._name_for(request), request[ASKER].is_https or None
        response.set_cookie(
            name, cookie, max_age=_LIFETIME, httponly=True, samesite="Lax", secure=secure
        )

    def note_use(self, cookie: str, session: Session) -> None:
        self._sessions[cookie] = session

    def _name_for(self, request: web.Request) -> str:
        """With this prefix, neither plain HTTP nor a neighbouring site can set it."""
        return "__Host-wardoor" if request[ASKER].is_https else self._name


def _kind_of(agent: str) -> str:
    make = next((name for word, name in _MAKES.items() if word in agent), "a browser")
    system = next((name for word, name in _SYSTEMS.items() if word in agent), None)
    return f"{make} on {system}" if system else make
