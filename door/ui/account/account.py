"""My account: keys, password, link codes, how the screen looks, and leaving for good."""

from collections.abc import Awaitable, Callable

from door.accounts.accounts import Accounts
from door.accounts.credentials import Credentials
from door.accounts.link_codes import LINK_MINUTES
from door.accounts.logins import Logins
from door.accounts.passwords import MIN_PASSWORD, check_new_password
from door.base.errors import Refused
from door.model.accounts import PublicKey
from door.model.browsers import is_browser
from door.sessions.connection import Session
from door.term.styles import Style
from door.term.widths import shortened
from door.ui.tables import day, table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import BLANK, Row, line, paragraph, row
from door.ui.toolkit.prompts import Confirmation, Question
from door.ui.toolkit.screen import Window
from door.ui.toolkit.targets import clickable
from door.ui.visitor import Visitor

_SWITCHES = {"c": "colour", "m": "mouse", "t": "table_of_1985"}
_FOR_TERMINALS = "colour", "unicode", "mouse"
_NEXT_UNICODE_CHOICE = {None: True, True: False, False: None}


def ask_for_new_password(window: Window, then: Callable[[str], Reaction]) -> None:
    def ask() -> None:
        window.ask(
            Question(f"Choose a password ({MIN_PASSWORD}+ characters):", repeat, is_secret=True)
        )

    def repeat(first: str) -> None:
        ask()  # stays open if the password is refused
        check_new_password(first)
        window.ask(Question("And once more:", lambda again: compare(first, again), is_secret=True))

    def compare(first: str, again: str) -> Reaction:
        if first != again:
            ask()
            raise Refused("the two passwords differ")
        return then(first)

    ask()


async def register(
    window: Window,
    logins: Logins,
    session: Session,
    name: str,
    then: Callable[[], Awaitable[None]],
    invitation: str | None = None,
) -> None:
    """Ask for whatever the server needs besides the name: an invitation, and a password."""

    def ask_for_invitation() -> None:
        window.ask(Question("New players need an invitation. Its code:", check, limit=40))

    async def check(code: str) -> None:
        try:
            await logins.check_invitation(session.caller, code)
        except Refused:
            ask_for_invitation()
            raise
        await go_on(code)

    async def go_on(code: str | None) -> None:
        caller = session.caller  # a cookie, or a key that SyncTERM made unasked, is easily lost
        may_lose_key = caller.browser or session.is_bbs_terminal
        if caller.key and (caller.is_in_the_clear or not may_lose_key):
            await finish(None, code)
        else:
            ask_for_new_password(window, lambda password: finish(password, code))

    async def finish(password: str | None, code: str | None) -> None:
        await logins.register(session, name, password, code)
        await then()

    await logins.check_is_free(name)
    if not logins.entry.needs_invitation:
        await go_on(None)
    elif invitation:
        await check(invitation)
    else:
        ask_for_invitation()


class AccountScreen(Chooser[PublicKey]):
    title = "Account"
    about = (
        "A key logs you in with no questions. To add one, get a link code here, connect with the "
        "new key, and type the code in place of a name. With a key, `mydata` prints all that "
        "the server holds about you."
    )
    when_empty = "No keys."
    is_enter_for_rows = False

    def __init__(
        self, me: Visitor, accounts: Accounts, logins: Logins, credentials: Credentials
    ) -> None:
        super().__init__(me.window)
        self._account, self._session, self._address = me.account, me.client.session, me.address
        self._accounts, self._logins, self._credentials = accounts, logins, credentials

    async def shown(self) -> None:
        keys, mine = await self._credentials.keys(self._account), self._session.caller.key
        rows = (
            (
                each.algorithm if is_browser(each.fingerprint) else each.fingerprint,
                day(added),
                "this one" if mine and each.fingerprint == mine.fingerprint else "",
            )
            for each, added in keys
        )
        self.fill([each for each, _ in keys], table(("KEY OR BROWSER", "ADDED", ""), rows))

    def body(self) -> list[Row]:
        account, chosen = self._account, self._account.preferences
        if account.is_guest:
            who = "You are a guest. r registers, and keeps your mazes."
            who += f" Code: {account.return_code}" if account.return_code else ""
        elif self._session.caller.is_from_bbs:
            who = f"You are {account.name}, by your BBS. l lets you add an SSH key of your own."
        else:
            who = f"You are {account.name}. From anywhere: {self._address.ssh(user=account.name)}"
        unicode = {None: "as your terminal says", True: "on", False: "off"}[chosen.unicode]
        settings = {
            "Password": "set" if account.has_password else "none",
            "Colour": "on" if chosen.colour else "off",
            "Unicode": unicode,
            "Mouse": "on" if chosen.mouse else "off",
            "Theme": "as in 1985" if chosen.table_of_1985 else "today's",
            "Ignoring": ", ".join(sorted(chosen.ignored)) or "nobody",
        }
        rows = [*paragraph(who, self.columns), BLANK]
        rows += [
            clickable(
                row((name.ljust(10), Style.DIM), shortened(value, self.columns - 10)),
                name[0].lower(),
            )
            for name, value in settings.items()  # whose keys are their first letters
            if self._applies(name.lower())
        ]
        return [*rows, line(""), *self.list_rows(self.room - len(rows) - 1, self.columns)]

    def crib_entries(self) -> list[tuple[str, str]]:
        return [each for each in super().crib_entries() if self._applies(each[1])]

    def _applies(self, setting: str) -> bool:
        return self.window.display.is_terminal or setting not in _FOR_TERMINALS

    def _check_registered(self) -> None:
        if self._account.is_guest:
            raise Refused("that needs a name; r registers")

    @key("r", help="register, if you are a guest", crib="register")
    def ask_for_name(self) -> None:
        if not self._account.is_guest:
            raise Refused(f"you are already registered, as {self._account.name}")
        self.window.ask(Question("Choose a name:", self._take_name, limit=20))

    async def _take_name(self, name: str) -> None:
        await register(self.window, self._logins, self._session, name, self._registered)

    async def _registered(self) -> None:
        await self.shown()
        self.window.say(f"Welcome, {self._account.name}. Your mazes are kept.", Style.GOOD)

    @key("p", help="set a password", crib="password")
    def ask_for_password(self) -> None:
        self._check_registered()
        ask_for_new_password(self.window, self._set_password)

    async def _set_password(self, password: str) -> None:
        await self._credentials.set_password(self._account, password, by=self._session)
        self.window.say("Your password is set.", Style.GOOD)

    @key("l", help="get a link code, to log in elsewhere or add a key", crib="link code")
    def link(self) -> None:
        code = self._credentials.link_code(self._account, by=self._session)
        text = f"Link code: {code}  Type it as your name elsewhere, within {LINK_MINUTES} minutes."
        if self._session.caller.is_from_bbs:
            text += f" SSH: user war at {self._address.host}, port {self._address.port}."
        self.window.say(text, Style.GOOD)

    @key("d", help="remove the chosen key, or forget that browser", crib="remove key")
    def ask_to_remove_key(self) -> None:
        if chosen := self.chosen:
            self.window.ask(Confirmation("Remove this key?", lambda: self._remove_key(chosen)))

    async def _remove_key(self, chosen: PublicKey) -> None:
        await self._credentials.remove_key(self._account, chosen.fingerprint, by=self._session)
        await self.shown()

    @key("c", help="colour on or off", crib="colour")
    @key("u", help="characters beyond ASCII: on, off, or as the terminal says", crib="unicode")
    @key("m", help="the mouse on or off", crib="mouse")
    @key("t", help="the board and its table: as today, or as in 1985", crib="theme")
    async def change_looks(self, key: str) -> None:
        chosen = self._account.preferences
        if name := _SWITCHES.get(key):
            setattr(chosen, name, not getattr(chosen, name))
        else:
            chosen.unicode = _NEXT_UNICODE_CHOICE[chosen.unicode]
        self.window.redraw()
        await self._accounts.save_preferences(self._account)

    @key("i", help="ignore a player's talk and challenges, or stop", crib="ignore")
    def ask_whom_to_ignore(self) -> None:
        self.window.ask(Question("Ignore, or hear again:", self._toggle_ignored, limit=20))

    async def _toggle_ignored(self, name: str) -> None:
        account = self._account
        self.window.say(await self._accounts.set_ignored(account, name, not account.ignores(name)))

    @key("D", help="delete the account for good; its name stays retired", crib="delete account")
    def ask_to_delete(self) -> None:
        text = "This deletes your mazes, keys and rating for good. Type your name to do it:"
        self.window.ask(Question(text, self._delete, limit=20))

    async def _delete(self, name: str) -> None:
        if name.lower() != self._account.name.lower():
            raise Refused("that is not your name, so nothing was deleted")
        await self._credentials.delete(self._account, by=self._session)
        self._session.dismiss(f"The account {self._account.name} has been deleted.")
