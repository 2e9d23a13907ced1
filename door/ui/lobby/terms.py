"""Choosing the army and the pace that my challenges carry."""

from dataclasses import replace

from door.model.terms import PACES, Terms
from door.term.styles import Style
from door.ui.tables import army_table, table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser, TextPage
from door.ui.toolkit.panel import BLANK, Row, line, row
from door.ui.toolkit.screen import Window
from door.ui.toolkit.targets import Meaning, clickable
from door.ui.visitor import Visitor
from engine.text import clean

_PACE_HELP = {"classic": "as in 1985", "fast": "half the time", "blitz": "a quarter of the time"}


def show_army(window: Window, terms: Terms) -> None:
    window.show(TextPage(window, f"The {terms.army_label} army", army_table(terms.army)))


class TermsScreen(Chooser[Terms]):
    title = "Army and pace"
    about = (
        "Your challenges carry an army and a pace, and the other player sees both before "
        "accepting. The standard and skirmish armies have ladders."
    )

    def __init__(self, me: Visitor) -> None:
        super().__init__(me.window)
        self.me, self._files = me, me.files
        if me.has_shell:
            self.about += f" To add an army of your own: {me.address.ssh('import -o NAME < FILE')}"
        self._pace, self._is_typed = me.work.terms.pace, me.work.terms.is_typed

    async def shown(self) -> None:
        if self.items:
            return
        current = self.me.work.terms
        armies = [await self._files.find_army(name) for name in await self._files.army_names()]
        choices = [Terms(army, name) for name, army in armies]
        rows = ((each.army_name, _first_comment(each)) for each in choices)
        self.fill(choices, table(("ARMY", ""), rows))
        self.position = next(
            (at for at, each in enumerate(choices) if each.army == current.army), 0
        )

    def body(self) -> list[Row]:
        paces = [
            clickable(
                line(f" {pace} ", Style.SELECTED if pace == self._pace else Style.PLAIN), pace
            )[0]
            for pace in PACES
        ]
        pace_help = "" if self.is_narrow else f"  ({_PACE_HELP[self._pace]})"
        orders = "typed only, as in 1985" if self._is_typed else "typed, tasks and the mouse"
        return [
            (*line("  PACE    ", Style.DIM), *paces, *line(pace_help, Style.DIM)),
            clickable(row(("  ORDERS  ", Style.DIM), f" {orders}"), "t"),
            BLANK,
            *self.list_rows(self.room - 3, self.columns),
        ]

    def clicked(self, meaning: Meaning) -> Reaction:
        if meaning not in PACES:
            return super().clicked(meaning)
        self._pace = str(meaning)
        return None

    @key(
        "left",
        "right",
        "h",
        "l",
        "p",
        help="choose the pace; so do Left and Right",
        crib="pace",
        label="p",
    )
    def change_pace(self, key: str) -> None:
        paces, step = list(PACES), -1 if key in ("left", "h") else 1
        self._pace = paces[(paces.index(self._pace) + step) % len(paces)]

    @key("t", help="allow typed orders only, or groups, tasks and the mouse too", crib="orders")
    def change_orders(self) -> None:
        self._is_typed = not self._is_typed

    @key("v", help="see the army's objects", crib="view army")
    def view_army(self) -> None:
        if self.chosen:
            show_army(self.window, self.chosen)

    @key("enter", help="use these", crib="use these")
    def choose(self) -> None:
        if self.chosen:
            self.me.work.chosen = replace(self.chosen, pace=self._pace, is_typed=self._is_typed)
            self.me.prefer(army=self.chosen.army_name, pace=self._pace, is_typed=self._is_typed)
        self.window.back()


def _first_comment(terms: Terms) -> str:
    if terms.is_standard:
        return "Bell's own: 10-45 minutes"
    first = terms.army.text.partition("\n")[0]
    return clean(first[1:], 200) if first.startswith("#") else ""
