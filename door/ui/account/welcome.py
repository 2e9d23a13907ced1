"""The first screen for whoever is not known by a key: a name, a login, or a guest's pass."""

from collections.abc import Callable

from door.accounts.accounts import Accounts
from door.accounts.logins import Logins
from door.base.address import Address
from door.base.errors import EXPECTED, Refused
from door.model.accounts import Account
from door.model.community import Registration
from door.model.names import is_reserved, is_well_formed
from door.sessions.connection import Session
from door.term.styles import Style
from door.ui.account.account import register
from door.ui.lobby.title_page import TitlePage
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import BLANK, Row, paragraph, row
from door.ui.toolkit.prompts import Question
from door.ui.toolkit.screen import Window

_RETURN_CODE_LENGTH, _INVITATION_LENGTH = 12, 16
_AS_GUEST = "Enter", "alone plays as a guest"
_AS_PLAYER = "Tab", "I have a name or a code already"
_ON_A_BBS_TERMINAL = (
    "Played here before? Type your name, and then your password. To skip this page, put both in "
    "your terminal's entry, in place of the user war. If you have only a key, take the password "
    "out of that entry, or the key may not be offered."
)


class WelcomeScreen(TitlePage):
    title = "Welcome"
    about = (
        "A name keeps your mazes, games and rating. It is 2 to 16 ASCII letters, digits, - or _. "
        "A link code comes from the Account screen of a terminal where you are logged in. "
        "A guest who was cut off types their code here."
    )

    def __init__(
        self,
        window: Window,
        session: Session,
        accounts: Accounts,
        logins: Logins,
        address: Address,
        logged_in: Callable[[], Reaction],
    ) -> None:
        self._session, self._accounts, self._logins = session, accounts, logins
        self._address, self._logged_in = address, logged_in
        self._invitation: str | None = None  # if it was typed before a name
        user = session.caller.user
        self._is_suggested = is_well_formed(user) and "@" not in user and not is_reserved(user)
        super().__init__(window, "What is your name?", user if self._is_suggested else "")

    def body(self) -> list[Row]:
        if self.window.prompt:
            return []
        rules = self._logins.entry.rules
        if rules.registration is Registration.CLOSED:
            new = "This server takes no new players. Type your name to log in."
        elif rules.registration is Registration.INVITE:
            new = "Type your name to log in, or a new one if you have an invitation."
        elif self._session.caller.browser:
            new = "Choose a name, or type your own to log in. This browser will remember you."
        elif self._session.caller.key and not self._session.is_bbs_terminal:
            new = "Your SSH key is new here. Choose a name, and the key will be your login."
        else:
            new = "Type a new name to register with a password, or your own to log in."
        ways = (_AS_GUEST, _AS_PLAYER) if rules.admits_guests else (_AS_PLAYER,)
        again = f"Played here before, with another key? Use: {self._address.ssh(user='NAME')}"
        if self._session.caller.browser:
            again = "Played here before? Your Account screen there gives a link code to type here."
        elif self._session.is_bbs_terminal:
            again = _ON_A_BBS_TERMINAL
        return [
            BLANK,
            *paragraph(new, self.columns),
            BLANK,
            *(row((label.ljust(7), Style.KEY), text) for label, text in ways),
            BLANK,
            *paragraph(again, self.columns, Style.DIM),
        ]

    def typed(self, key: str) -> None:
        if self._is_suggested and len(key) == 1:
            self.name.set("")
        self._is_suggested = False
        super().typed(key)

    @key("enter", help="take the name typed; with none, play as a guest", crib="go")
    async def submit(self) -> None:
        name, caller = self.name.text.strip().removeprefix("resume "), self._session.caller
        self._is_suggested = True  # whatever is typed next starts afresh
        if not name:
            await self._logins.admit_guest(caller)
        elif (name[0].isdigit() and len(name) >= 8) or await self._accounts.by_name(name):
            await self._identify(name)
            return
        else:
            needs = self.window, self._logins, self._session
            await register(*needs, name, self._registered, self._invitation)
            return
        self._enter()

    @key("tab", help="log in to a name that you have, by password or link code")
    def ask_who(self) -> None:
        self.window.ask(Question("Your name, or a code:", self._identify, limit=20))

    async def _identify(self, answer: str) -> None:
        caller = self._session.caller
        if not answer[0].isdigit():
            self._ask_for_secret(await self._accounts.named(answer))
            return
        length = len(answer.replace("-", ""))
        if length == _INVITATION_LENGTH and self._logins.entry.needs_invitation:
            await self._logins.check_invitation(caller, answer)
            self._invitation = answer
            self.name.set("")
            self.window.say("That invitation is good. Now type the name that you want.", Style.GOOD)
            return
        if length == _RETURN_CODE_LENGTH:
            await self._logins.readmit_guest(caller, answer)
        else:
            await self._logins.log_in(caller, None, answer)
        self._enter()

    def _ask_for_secret(self, account: Account) -> None:
        if account.is_guest:
            raise Refused("a guest comes back with their code; type it in place of a name")
        if self._session.caller.is_in_the_clear:
            raise Refused(
                f"the name {account.name} is taken. If it is yours, type a link code in its place: "
                "no password is asked for over plain HTTP"
            )
        text = f"{account.name} is registered. Password or link code (Esc for another name):"
        self.window.ask(
            Question(text, lambda secret: self._log_in(account, secret), is_secret=True)
        )

    async def _log_in(self, account: Account, secret: str) -> None:
        try:
            await self._logins.log_in(self._session.caller, account, secret)
        except EXPECTED:
            self._ask_for_secret(account)
            raise
        self._enter()

    async def _registered(self) -> None:
        self._enter()

    def _enter(self) -> None:
        self.window.post(self._logged_in)

    @key("^C", "^D", help="leave", crib="leave", label="^C")
    def interrupt(self) -> None:
        self.window.quit()
