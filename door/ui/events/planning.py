"""Choosing the terms of a new event."""

from dataclasses import replace
from typing import Any

from door.base.errors import Advised, Refused
from door.events.events import Events
from door.events.plans import MAX_CODE, check_plan
from door.model import shipped
from door.model.events import EventPlan
from door.model.terms import PACES, Terms
from door.ui.tables import table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import Row
from door.ui.toolkit.prompts import Question
from door.ui.visitor import Visitor
from engine.text import counted


class PlanningScreen(Chooser[str]):
    about = "Choose a term, or press its letter, to change it. All are fixed once it is made."
    opens_at_a_click = True

    def __init__(self, me: Visitor, events: Events, name: str) -> None:
        super().__init__(me.window)
        self.me, self._events, self.title = me, events, f"New event: {name}"
        self._plan = EventPlan(name, Terms.shipped(shipped.SHORT))

    def body(self) -> list[Row]:
        plan, terms = self._plan, self._plan.terms
        entries = (
            ("n", "Make it", ""),
            ("a", "Army", terms.army_label),
            ("p", "Pace", terms.pace),
            ("t", "Orders", "typed only" if terms.is_typed else "typed, tasks and the mouse"),
            ("m", "Lasts", counted(plan.minutes, "minute")),
            ("s", "Starts", f"in {counted(plan.starts_in, 'minute')}" if plan.starts_in else "now"),
            ("o", "Watching", "open to all, without fog" if plan.is_open else "as players allow"),
            ("r", "Programs", "may play" if plan.admits_programs else "may not play"),
            ("c", "Code", plan.code or "none: anybody may join"),
        )
        self.fill([letter for letter, _, _ in entries], table(("", "", ""), entries))
        return super().body()

    @key("enter", help="change the chosen term, or make the event", crib="choose")
    def choose(self) -> Reaction:
        return self.press(self.chosen or "n")

    def _change(self, **fields: Any) -> None:
        check_plan(plan := replace(self._plan, **fields))
        self._plan = plan

    @key("a", help="choose the army")
    async def ask_for_army(self) -> None:
        async def choose(name: str) -> None:
            try:
                name, army = await self.me.files.find_army(name)
            except Advised:  # to upload it, which not everybody at a screen can
                raise Refused(f"you have no army {name}; Tab completes the name of one") from None
            self._change(terms=replace(self._plan.terms, army=army, army_name=name))

        self.window.ask(Question("Which army?", choose, offers=await self.me.files.army_names()))

    @key("p", help="change the pace")
    def change_pace(self) -> None:
        paces, terms = list(PACES), self._plan.terms
        self._change(terms=replace(terms, pace=paces[(paces.index(terms.pace) + 1) % len(paces)]))

    @key("t", help="allow typed orders only, or groups, tasks and the mouse too")
    def change_orders(self) -> None:
        self._change(terms=replace(self._plan.terms, is_typed=not self._plan.terms.is_typed))

    @key("m", help="say how long it lasts")
    def ask_for_length(self) -> None:
        self._ask_for_minutes("How many minutes?", "minutes")

    @key("s", help="say when it starts")
    def ask_for_start(self) -> None:
        self._ask_for_minutes("In how many minutes?", "starts_in")

    def _ask_for_minutes(self, question: str, field: str) -> None:
        def answer(text: str) -> None:
            if not (text.isascii() and text.isdigit()):
                raise Refused("type a whole number of minutes")
            self._change(**{field: int(text)})

        self.window.ask(Question(question, answer, limit=6))

    @key("o", help="let everybody watch its games without fog, or not")
    def change_watching(self) -> None:
        self._change(is_open=not self._plan.is_open)

    @key("r", help="admit programs, or not")
    def change_programs(self) -> None:
        self._change(admits_programs=not self._plan.admits_programs)

    @key("c", help="ask those who join for a code, or no longer")
    def change_code(self) -> None:
        if self._plan.code:
            self._change(code=None)
        else:
            question = Question("The code:", lambda code: self._change(code=code), limit=MAX_CODE)
            self.window.ask(question)

    @key("n", help="make the event")
    async def create(self) -> None:
        await self._events.create(self._plan, self.me.client.session.caller)
        self.window.back()
        await self.me.go.load("event", self._plan.name)
