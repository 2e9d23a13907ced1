"""The base of every screen, with the keys that work everywhere."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Protocol

from door.base.clock import Clock
from door.base.errors import Refused
from door.base.load import Load
from door.model.news import News
from door.term.canvas import Canvas
from door.term.layouts import in_latin, layout_hint, readings
from door.term.mouse import Mouse
from door.term.styles import Style
from door.ui.toolkit.display import DEFAULT_SIZE, PHONE_SIZE, Display
from door.ui.toolkit.keytable import Binding, Reaction, bindings_of, key, keyed_rows
from door.ui.toolkit.panel import Row, paragraph
from door.ui.toolkit.prompts import Confirmation, Option, Prompt


class Guide:
    """What is the same on every screen, and takes more than any one of them knows."""

    def banner(self) -> str:
        return ""

    def parting_words(self) -> list[str]:
        """For the terminal, once the screen is gone."""
        return []

    def talk(self) -> Reaction:
        raise Refused("that needs a name, or a guest's pass")

    answer_challenge = talk

    def help(self, screen: "Screen") -> Reaction: ...
    def screen_changed(self, screen: "Screen") -> None: ...
    def visit_ended(self, was_dropped: bool) -> None: ...


class Window(Protocol):
    """The terminal, as the screens in it have it."""

    clock: Clock
    load: Load
    display: Display
    guide: Guide
    prompt: Prompt | None
    note: tuple[str, Style]

    @property
    def screen(self) -> "Screen": ...
    def show(self, screen: "Screen") -> None: ...
    def swap(self, screen: "Screen") -> None: ...
    def back(self) -> None: ...
    def quit(self) -> None: ...
    def ask(self, prompt: Prompt) -> None: ...
    def say(self, text: str, style: Style = Style.PLAIN) -> None: ...
    def ring(self) -> None: ...
    def touch(self) -> None: ...
    def redraw(self) -> None: ...
    def post(self, job: Callable[[], Reaction]) -> None: ...
    def type_ahead(self, text: str) -> None: ...
    def forget_keys_ahead(self) -> None: ...
    def text_ahead(self) -> str: ...


class Screen:
    title = ""
    about = ""  # the first paragraph of its help
    pastime = "in the lobby"  # what `who` says
    sizes: Sequence[tuple[int, int]] = (DEFAULT_SIZE, PHONE_SIZE)  # a terminal must hold one
    wants_mouse = False
    has_text_line = False  # if so, the keys that edit one come to it by their own names
    keeps_attention = False  # if so, a match that forms waits for ^G
    may_idle = False

    bindings: ClassVar[list[Binding]]
    _table: ClassVar[dict[str, Binding]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.bindings = bindings_of(cls)
        cls._table = {each: binding for binding in cls.bindings for each in binding.keys}

    def __init__(self, window: Window) -> None:
        self.window = window

    def shown(self) -> Reaction:
        """It has come to the top, for the first time or again."""
        return None

    def hidden(self) -> None:
        """It is covered, or about to be closed."""

    def closed(self) -> None:
        pass

    def lay_out(self, canvas: Canvas) -> None:
        """The canvas is blank, and may have a new size."""
        raise NotImplementedError

    def draw(self) -> None:
        """Draw what has changed."""
        raise NotImplementedError

    def hear(self, news: News) -> None:
        pass

    def takes_as_text(self, key: str) -> bool:
        """Whether a key goes to `typed` although the table has it."""
        return False

    def typed(self, key: str) -> Reaction:
        """A key that the table does not have."""
        if not key.isascii() and in_latin(key) == key:
            raise Refused(layout_hint(key))
        self.window.ring()
        return None

    def pasted(self, text: str) -> Reaction:
        self.window.type_ahead(text)
        return None

    def fits(self, canvas: Canvas) -> bool:
        return any(cols <= canvas.cols and rows <= canvas.rows for cols, rows in self.sizes)

    def label_at(self, row: int, col: int) -> str | None:
        """The name of a key that is drawn there, on a screen that wants the mouse."""
        return None

    def targets(self) -> Sequence[tuple[int, int, int]]:
        """Whatever else takes a click, for a display that can show it: rows, columns and widths."""
        return ()

    def clicked_key(self, key: str) -> Reaction:
        return self.press(key)

    def pointed(self, mouse: Mouse) -> Reaction:
        """Whatever the mouse does, but for a click on the name of a key."""
        return None

    def meant_key(self, key: str) -> str:
        """Caps Lock and a Cyrillic layout are seen through, where no text is being typed."""
        if self.has_text_line or key in self._table:
            return key
        return next((each for each in readings(key) if each in self._table), key)

    def press(self, key: str) -> Reaction:
        key = self.meant_key(key)
        binding = self._table.get(key)
        if binding is None or self.takes_as_text(key):
            return self.typed(key)
        method = getattr(self, binding.method)
        reaction: Reaction = method(key) if binding.wants_key else method()
        return reaction

    def status_rows(self, columns: int) -> list[Row]:
        """What waits for the player, the last note, and any open question, from the top down."""
        window = self.window
        rows = [] if window.prompt else keyed_rows(window.guide.banner(), columns, Style.WARNING)
        rows += paragraph(window.note[0], columns, window.note[1])
        return rows + window.prompt.rows(columns) if window.prompt else rows

    @property
    def prompt_column(self) -> int | None:
        """Of the cursor in the last of the status rows, once they are made."""
        return self.window.prompt.cursor if self.window.prompt else None

    def control_options(self) -> list[Option]:
        """For the ^C menu: all that is on the other control keys."""
        is_of_use = {
            "answer_challenge": bool(self.window.guide.banner()),
            "redraw": self.window.display.is_terminal,
        }
        return [
            Option(each.menu[0], each.menu[2:], getattr(self, each.method))
            for each in self.bindings
            if each.menu and is_of_use.get(each.method, True)
        ]

    @key("^T", help="talk; /ignore NAME and /unignore NAME work there too", menu="t talk")
    def talk(self) -> Reaction:
        return self.window.guide.talk()

    @key("^G", help="open a waiting challenge", menu="g go to the challenge")
    def answer_challenge(self) -> Reaction:
        return self.window.guide.answer_challenge()

    @key("^L", help="redraw the screen", menu="w redraw the screen")
    def redraw(self) -> None:
        self.window.redraw()

    @key("?", "f1", help="this help", crib="help", label="?")
    def help(self) -> Reaction:
        return self.window.guide.help(self)

    @key("^C", help="leave the server, or choose what the control keys do")
    def interrupt(self) -> Reaction:
        self.window.ask(Confirmation("Leave the server?", self.window.quit, self.control_options()))
        return None
