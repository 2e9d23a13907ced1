"""The base of every screen, with the keys that work everywhere."""

from typing import TYPE_CHECKING, ClassVar

from door.news import News
from door.screens.frame.keytable import Binding, Reaction, bindings_of, key
from door.screens.frame.panel import Row, paragraph, row_width
from door.screens.frame.prompts import confirmation
from door.term.canvas import Canvas
from door.term.styles import Style

if TYPE_CHECKING:
    from door.screens.frame.visit import Visit


class Screen:
    title = ""
    about = ""  # the first paragraph of its help
    pastime = "in the lobby"  # what `who` says
    smallest = (80, 24)
    keeps_attention = False  # if so, a match that forms waits for ^G
    may_idle = False

    bindings: ClassVar[list[Binding]]
    _table: ClassVar[dict[str, Binding]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.bindings = bindings_of(cls)
        cls._table = {each: binding for binding in cls.bindings for each in binding.keys}

    def __init__(self, visit: "Visit") -> None:
        self.visit = visit
        self.hub = visit.hub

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
        self.visit.ring()
        return None

    def pasted(self, text: str) -> Reaction:
        self.visit.type_ahead(text)
        return None

    def press(self, key: str) -> Reaction:
        binding = self._table.get(key)
        if binding is None or self.takes_as_text(key):
            return self.typed(key)
        method = getattr(self, binding.method)
        reaction: Reaction = method(key) if binding.wants_key else method()
        return reaction

    def status_rows(self, columns: int) -> list[Row]:
        """What waits for the player, the last note, and any open question, from the top down."""
        visit = self.visit
        rows = [] if visit.prompt else paragraph(visit.guide.banner(), columns, Style.WARNING)
        rows += paragraph(visit.note[0], columns, visit.note[1])
        return rows + visit.prompt.rows(columns) if visit.prompt else rows

    def prompt_column(self, rows: list[Row]) -> int | None:
        return row_width(rows[-1]) if self.visit.prompt else None

    @key("^T", help="talk; /ignore NAME and /unignore NAME work there too")
    def talk(self) -> Reaction:
        return self.visit.guide.talk()

    @key("^G", help="open a waiting challenge")
    def answer_challenge(self) -> Reaction:
        return self.visit.guide.answer_challenge()

    @key("^L", help="redraw the screen")
    def redraw(self) -> None:
        self.visit.redraw()

    @key("?", "f1", help="this help", crib="help", label="?")
    def help(self) -> Reaction:
        return self.visit.guide.help(self)

    @key("^C", help="leave the server")
    def interrupt(self) -> Reaction:
        self.visit.ask(confirmation("Leave the server?", self.visit.quit))
        return None
