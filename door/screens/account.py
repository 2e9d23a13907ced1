"""My account: keys, password, link codes, how the screen looks, and leaving for good."""

from collections.abc import Callable

from door.accounts import LINK_MINUTES
from door.credentials import MIN_PASSWORD, check_new_password
from door.errors import Refused
from door.names import check_new_name
from door.screens.frame.keytable import Reaction, key
from door.screens.frame.pages import Chooser
from door.screens.frame.panel import BLANK, Row, line, paragraph, row
from door.screens.frame.prompts import Question, confirmation
from door.screens.frame.visit import Visit
from door.store import accounts
from door.store.accounts import Account, Key
from door.tables import day, table
from door.term.styles import Style

_NEXT_UNICODE_CHOICE = {None: True, True: False, False: None}


def ask_for_new_password(visit: Visit, then: Callable[[str], Reaction]) -> None:
    def ask() -> None:
        visit.ask(
            Question(f"Choose a password ({MIN_PASSWORD}+ characters):", repeat, is_secret=True)
        )

    def repeat(first: str) -> None:
        ask()  # stays open if the password is refused
        check_new_password(first)
        visit.ask(Question("And once more:", lambda again: compare(first, again), is_secret=True))

    def compare(first: str, again: str) -> Reaction:
        if first != again:
            ask()
            raise Refused("the two passwords differ")
        return then(first)

    ask()


class AccountScreen(Chooser[Key]):
    title = "Account"
    about = (
        "A key logs you in with no questions. To add one, get a link code here, connect with the "
        "new key, and type the code in place of a name. The plain command `mydata` prints all that "
        "the server holds about you."
    )
    when_empty = "No keys."

    @property
    def _account(self) -> Account:
        return self.visit.line.account

    async def shown(self) -> None:
        keys = await self.hub.store.read(accounts.keys, self._account.id)
        rows = (
            (each.fingerprint, day(added), "this one" if each == self.visit.caller.key else "")
            for each, added in keys
        )
        self.fill([each for each, _ in keys], table(("KEY", "ADDED", ""), rows))

    def body(self) -> list[Row]:
        account, chosen = self._account, self._account.preferences
        if account.is_guest:
            who = f"You are a guest. r registers, and keeps your mazes. Code: {account.return_code}"
        else:
            who = (
                f"You are {account.name}. From anywhere: {self.hub.address.ssh(user=account.name)}"
            )
        unicode = {None: "as your terminal says", True: "on", False: "off"}[chosen.unicode]
        settings = {
            "Password": "set" if account.has_password else "none",
            "Colour": "on" if chosen.colour else "off",
            "Unicode": unicode,
            "Ignoring": ", ".join(sorted(chosen.ignored)) or "nobody",
        }
        rows = [*paragraph(who, self.columns), BLANK]
        rows += [row((name.ljust(10), Style.DIM), value) for name, value in settings.items()]
        return [*rows, line(""), *self.list_rows(self.room - len(rows) - 1, self.columns)]

    def _check_registered(self) -> None:
        if self._account.is_guest:
            raise Refused("that needs a name; r registers")

    @key("r", help="register, if you are a guest", crib="register")
    def ask_for_name(self) -> None:
        if not self._account.is_guest:
            raise Refused(f"you are already registered, as {self._account.name}")
        self.visit.ask(Question("Choose a name:", self._take_name, limit=20))

    async def _take_name(self, name: str) -> None:
        check_new_name(name)
        await self.hub.accounts.check_is_free(name)
        if self.visit.caller.key:
            await self._register(name, None)
        else:
            ask_for_new_password(self.visit, lambda password: self._register(name, password))

    async def _register(self, name: str, password: str | None) -> None:
        await self.hub.accounts.register(self.visit.caller, name, password)
        self.hub.lobby.roster.bulletin.changed()
        await self.shown()
        self.visit.say(f"Welcome, {name}. Your mazes are kept.", Style.GOOD)

    @key("p", help="set a password", crib="password")
    def ask_for_password(self) -> None:
        self._check_registered()
        ask_for_new_password(self.visit, self._set_password)

    async def _set_password(self, password: str) -> None:
        await self.hub.accounts.set_password(self._account, password)
        self.visit.say("Your password is set.", Style.GOOD)

    @key("l", help="get a link code, to log in elsewhere or add a key", crib="link code")
    def link(self) -> None:
        code = self.hub.accounts.link_code(self._account)
        text = f"Link code: {code}  Type it as your name elsewhere, within {LINK_MINUTES} minutes."
        self.visit.say(text, Style.GOOD)

    @key("d", help="remove the chosen key", crib="remove key")
    def ask_to_remove_key(self) -> None:
        if chosen := self.chosen:
            self.visit.ask(confirmation("Remove this key?", lambda: self._remove_key(chosen)))

    async def _remove_key(self, chosen: Key) -> None:
        await self.hub.remove_key(self._account, chosen.fingerprint, but=self.visit.line)
        await self.shown()

    @key("c", help="colour on or off", crib="colour")
    @key("u", help="characters beyond ASCII: on, off, or as the terminal says", crib="unicode")
    async def change_looks(self, key: str) -> None:
        chosen = self._account.preferences
        if key == "c":
            chosen.colour = not chosen.colour
        else:
            chosen.unicode = _NEXT_UNICODE_CHOICE[chosen.unicode]
        self.visit.redraw()
        await self.hub.accounts.save_preferences(self._account)

    @key("i", help="ignore a player's talk and challenges, or stop", crib="ignore")
    def ask_whom_to_ignore(self) -> None:
        self.visit.ask(Question("Ignore, or hear again:", self._toggle_ignored, limit=20))

    async def _toggle_ignored(self, name: str) -> None:
        account = self._account
        self.visit.say(await self.hub.lobby.set_ignored(account, name, not account.ignores(name)))

    @key("D", help="delete the account for good; its name stays retired", crib="delete account")
    def ask_to_delete(self) -> None:
        text = "This deletes your mazes, keys and rating for good. Type your name to do it:"
        self.visit.ask(Question(text, self._delete, limit=20))

    async def _delete(self, name: str) -> None:
        if name.lower() != self._account.name.lower():
            raise Refused("that is not your name, so nothing was deleted")
        await self.hub.delete_account(self._account)
