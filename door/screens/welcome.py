"""The first screen for whoever is not known by a key: a name, a login, or a guest's pass."""

from collections.abc import Callable

from door.errors import EXPECTED, Refused
from door.names import check_new_name, is_reserved, is_well_formed
from door.screens.account import ask_for_new_password
from door.screens.frame.keytable import Reaction, key
from door.screens.frame.pages import Page
from door.screens.frame.panel import BLANK, Row, paragraph, row, row_width
from door.screens.frame.prompts import EDITING_KEYS, Question, edited, input_row
from door.screens.frame.visit import Visit
from door.screens.lobby import TITLE
from door.store.accounts import Account
from door.term.styles import Style

_RETURN_CODE_LENGTH = 12


class WelcomeScreen(Page):
    title = "Welcome"
    about = (
        "A name keeps your mazes, games and rating. It is 2 to 16 ASCII letters, digits, - or _. "
        "A link code comes from the Account screen of a terminal where you are logged in. "
        "A guest who was cut off types their code here."
    )

    def __init__(self, visit: Visit, logged_in: Callable[[], Reaction]) -> None:
        super().__init__(visit)
        self._logged_in = logged_in
        user = visit.caller.user
        self._is_suggested = is_well_formed(user) and not is_reserved(user)
        self._typed = user if self._is_suggested else ""

    def heading(self) -> list[Row]:
        return [*TITLE, BLANK]

    def body(self) -> list[Row]:
        asked = input_row("What is your name? ", self._typed, self.columns)
        self._cursor = (len(TITLE) + 1, row_width(asked))
        if self.visit.caller.key:
            new = "Your SSH key is new here. Choose a name, and the key will be your login."
        else:
            new = "Type a new name to register with a password, or your own to log in."
        again = self.hub.address.ssh(user="NAME")
        return [
            asked,
            BLANK,
            *paragraph(new, self.columns),
            BLANK,
            row(("Enter ", Style.ACCENT), "alone plays as a guest"),
            row(
                ("Tab   ", Style.ACCENT), "I already have one (password, link code or guest's code)"
            ),
            BLANK,
            *paragraph(
                f"Played here before, with another key? Use: {again}", self.columns, Style.DIM
            ),
        ]

    def draw(self) -> None:
        super().draw()
        if not self.visit.prompt:
            self.panel.point(*self._cursor)

    @key(*EDITING_KEYS, "esc")
    def typed(self, key: str) -> None:
        if key == "esc" or (self._is_suggested and len(key) == 1):
            self._typed = ""
        self._is_suggested = False
        self._typed = edited(self._typed, key, 30).lstrip()

    @key("enter", help="take the name typed; with none, play as a guest")
    async def submit(self) -> None:
        name, accounts, caller = (
            self._typed.strip().removeprefix("resume "),
            self.hub.accounts,
            self.visit.caller,
        )
        self._is_suggested = True  # whatever is typed next starts afresh
        if not name:
            await accounts.admit_guest(caller)
        elif (name[0].isdigit() and len(name) >= 8) or await accounts.by_name(name):
            await self._identify(name)
            return
        elif caller.key:
            await accounts.register(caller, name)
        else:
            check_new_name(name)
            await accounts.check_is_free(name)
            ask_for_new_password(self.visit, lambda password: self._register(name, password))
            return
        self._enter()

    @key("tab", help="log in to a name that you have, by password or link code")
    def ask_who(self) -> None:
        self.visit.ask(Question("Your name, or a code:", self._identify, limit=20))

    async def _identify(self, answer: str) -> None:
        accounts, caller = self.hub.accounts, self.visit.caller
        if not answer[0].isdigit():
            self._ask_for_secret(await accounts.named(answer))
            return
        if len(answer.replace("-", "")) == _RETURN_CODE_LENGTH:
            await accounts.readmit_guest(caller, answer)
        else:
            await accounts.log_in(caller, None, answer)
        self._enter()

    def _ask_for_secret(self, account: Account) -> None:
        if account.is_guest:
            raise Refused("a guest comes back with their code; type it in place of a name")
        text = f"{account.name} is registered. Password or link code (Esc for another name):"
        self.visit.ask(Question(text, lambda secret: self._log_in(account, secret), is_secret=True))

    async def _log_in(self, account: Account, secret: str) -> None:
        try:
            await self.hub.accounts.log_in(self.visit.caller, account, secret)
        except EXPECTED:
            self._ask_for_secret(account)
            raise
        self._enter()

    async def _register(self, name: str, password: str) -> None:
        await self.hub.accounts.register(self.visit.caller, name, password)
        self._enter()

    def _enter(self) -> None:
        self.visit.inbox.post(self._logged_in)

    @key("^C", "^D", help="leave", crib="leave", label="^C")
    def interrupt(self) -> None:
        self.visit.quit()
