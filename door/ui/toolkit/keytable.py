"""One table of keys for each screen, which gives both its dispatch and its help."""

import re
from collections.abc import Awaitable, Callable, Iterable
from itertools import cycle
from typing import Any, NamedTuple, TypeVar

from door.term.styles import Style
from door.term.widths import wrap
from door.ui.toolkit.panel import Row, flowed, row

# What handling a key gives back. Later keys wait until an awaitable is done.
Reaction = Awaitable[None] | None
Method = TypeVar("Method", bound=Callable[..., Reaction])

_LABELS = {" ": "Space", "pgup": "PgUp", "pgdown": "PgDn"}


class Binding(NamedTuple):
    keys: tuple[str, ...]
    label: str
    help: str  # empty keeps it out of the help
    crib: str  # a word or two for the crib on the screen; empty keeps it out
    menu: str  # a key and a few words for the ^C menu, as a multiplexer may keep a control key
    method: str
    wants_key: bool


def key(
    *keys: str, help: str = "", crib: str = "", menu: str = "", label: str = ""
) -> Callable[[Method], Method]:
    """Bind keys to a screen's method, which is given the key if it has a parameter for one."""
    names = (_LABELS.get(each, each.title() if len(each) > 1 else each) for each in keys)

    def bind(method: Method) -> Method:
        wants_key = method.__code__.co_argcount > 1
        binding = Binding(
            keys, label or " ".join(names), help, crib, menu, method.__name__, wants_key
        )
        vars(method).setdefault("bindings", []).insert(0, binding)
        return method

    return bind


def bindings_of(screen: type[Any]) -> list[Binding]:
    """The screen's own first. A method that is bound again loses its inherited keys."""
    by_method: dict[str, list[Binding]] = {}
    for ancestor in screen.__mro__:
        for name, member in vars(ancestor).items():
            if callable(member) and "bindings" in getattr(member, "__dict__", ()):
                by_method.setdefault(name, vars(member)["bindings"])
    return [binding for bindings in by_method.values() for binding in bindings]


def key_labelled(label: str) -> str | None:
    """The key that a crib or a menu means, if it names just one."""
    if label in ("Enter", "Esc", "Tab", "F1"):
        return label.lower()
    if label == "Space":
        return " "
    return label if len(label.removeprefix("^")) == 1 else None


def cribs_of(bindings: Iterable[Binding]) -> list[tuple[str, str]]:
    return [(binding.label, binding.crib) for binding in bindings]


def crib_rows(entries: Iterable[tuple[str, str]], columns: int) -> list[Row]:
    told = (row((label, Style.KEY), (f" {text}  ", Style.DIM)) for label, text in entries if text)
    return flowed(told, columns)


def keyed_rows(text: str, columns: int, style: Style) -> list[Row]:
    """A paragraph in which the name of a control key can be clicked."""
    rows = (re.split(r"(\^[A-Z])", part) for part in wrap(text, columns) if text)
    return [row(*zip(parts, cycle((style, Style.KEY)), strict=False)) for parts in rows]


def help_rows(entries: Iterable[tuple[str, str]], columns: int) -> list[Row]:
    told = [(label, text) for label, text in entries if text]
    indent = max(len(label) for label, _ in told) + 2
    return [
        row((("" if number else label).ljust(indent), Style.BOLD), part)
        for label, text in told
        for number, part in enumerate(wrap(text, columns - indent))
    ]
