"""Giving orders, by keyboard and mouse: what a match and a lesson have in common."""

from collections.abc import Mapping

from door.base.errors import Refused
from door.matches.viewers import Participant
from door.term.canvas import Canvas
from door.term.layouts import in_latin, layout_hint
from door.term.mouse import Action, Mouse
from door.term.styles import Style
from door.term.tiles import Mark
from door.ui.boardview.board import NO_MARKS
from door.ui.boardview.scene import Picture
from door.ui.playing.live import LiveScreen
from door.ui.playing.order_help import help_page, short_crib
from door.ui.playing.order_line import OrderLine
from door.ui.playing.place_cursor import PlaceCursor, describe_route
from door.ui.playing.pointer import Pointer, Select, Send
from door.ui.playing.routes import preview_marks, route_marks
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.panel import Row, paragraph
from door.ui.toolkit.text_line import ERASING_KEYS, erased
from door.ui.visitor import Visitor
from engine.board import HOME_CELLS
from engine.legend import legend_of
from engine.narration import is_dying
from engine.tasks import Aim, Instruction, Preview, name_men

_MAX_TYPED = 120
_HELP_ROWS, _SHORT_HELP_ROWS = 19, 11
_ARROWS = {"left": "H", "down": "J", "up": "K", "right": "L"}
_CHOOSE_FIRST = "first choose who: click one of your men, or type his letter"


class Commanding(LiveScreen):
    """The order line is also the selection: a click on a man types his letter."""

    pins = NO_MARKS
    shows_men = False  # above a cover
    wants_mouse = True  # for typed orders too, or the wheel would come as arrow keys

    def __init__(self, me: Visitor, participant: Participant) -> None:
        super().__init__(me, participant)
        self.entry = OrderLine(participant)
        self._cursor: PlaceCursor | None = None
        self._pointer = Pointer()
        self._help_page: int | None = None
        self._routes: tuple[object, Mapping[int, Mark]] = (None, NO_MARKS)

    @property
    def is_occupied(self) -> bool:
        return super().is_occupied or bool(self.entry.text) or self._help_page is not None

    def lay_out(self, canvas: Canvas) -> None:
        super().lay_out(canvas)
        help_key = ("?" if self._is_help_key("?") else "F1", "help")
        is_cramped = self.scene.is_under and not self.match.terms.is_typed
        taps = short_crib(not self.participant.opponent.is_person) if is_cramped else ()
        self.entry.fit(self.scene.columns, (*taps, help_key))

    def draw(self) -> None:
        scene, selected = self.scene, self.entry.selected
        pins = self._cursor.pins() if self._cursor else self._route_marks()
        if self.pins:
            pins = {**pins, **self.pins} | ({self._cursor.cell: Mark.PLACE} if self._cursor else {})
        picture = Picture(self.view, self.commentary.marks, selected, pins, self.doings)
        foot, cursor = self.foot(scene.columns)
        help_rows = None if self._help_page is None else self._help_rows(self._help_page)
        cover, shows_men = help_rows or self.cover(), self.shows_men and not help_rows
        scene.draw(picture, foot, cursor, cover, shows_men, self.log())
        if self._cursor and not self.window.prompt:
            scene.board.point(self._cursor.cell)

    def _route_marks(self) -> Mapping[int, Mark]:
        """Worked out again only once my men have moved, or been given an order."""
        if self.match.outcome:
            return NO_MARKS
        if self._routes[0] != (now := (self.participant.rounds, self.entry.selected)):
            self._routes = now, route_marks(self.participant, self.entry.selected)
        return self._routes[1]

    def cover(self) -> list[Row] | None:
        """To be shown in place of the panel's lower tables."""
        return None

    def foot(self, columns: int) -> tuple[list[Row], int | None]:
        rows = self.news(columns) + self.state_rows(columns)
        if self.window.prompt:
            return rows + self.status_rows(columns), self.prompt_column
        entry, commentary, (note, style) = self.entry, self.commentary, self.window.note
        latest = [] if self.scene.log_rows else commentary.latest_rows(columns)
        if self._cursor:
            said = paragraph(note, columns, style) or (latest if commentary.is_grave else [])
            return rows + said + self._cursor.rows(columns), None
        meaning = paragraph(note, columns, style) if note else entry.meaning
        if latest and not (entry.text or note):  # the order has been given: events matter more
            meaning = [] if self.scene.is_under or len(meaning) > 1 else meaning
        # While he types, a second row of meaning takes the place of all but grave events.
        if len(meaning) <= (0 if self.scene.is_under else 1) or commentary.is_grave:
            rows += latest
        return [*rows, *meaning, entry.row], entry.cursor

    def meant_key(self, key: str) -> str:
        return key if key.isascii() else in_latin(key)

    def takes_as_text(self, key: str) -> bool:
        return key == "?" and not self._is_help_key(key)

    def _is_help_key(self, key: str) -> bool:
        kind = self.match.terms.army.find(key)
        return not (kind and kind.takes_orders)

    def press(self, key: str) -> Reaction:
        if key != "tab" or self._cursor:
            self.fast_clock.slow()
        if self._cursor and self._cursor.press(self.meant_key(key)):
            return None
        is_leaving_help = key == "q" and self._help_page is not None and not self.entry.text
        if is_leaving_help and not self.match.terms.army.find("Q"):
            key = "esc"
        return super().press(key)

    @key(*ERASING_KEYS)
    def typed(self, key: str) -> Reaction:
        if not key.isascii():
            raise Refused(layout_hint(key))
        before = self.entry.text
        if key in ERASING_KEYS:
            self._cursor, text = None, erased(before, key)
        elif self._cursor:
            raise Refused("choose the place first, or Esc")
        else:
            text = before + key if len(key) == 1 and len(before) < _MAX_TYPED else before
        if text == before:
            self.window.ring()
        self._set_text(text)
        return None

    def _set_text(self, text: str) -> None:
        self.entry.change(text)
        if (meant := self.entry.instruction) and meant.needs_place:
            self._cursor, self._help_page = PlaceCursor(self.participant, meant, self.pins), None

    @key("enter", " ", help="give the order; so does Space", label="Enter")
    def give_order(self) -> Reaction:
        if self._cursor and not self._cursor.has_moved:
            raise Refused("choose the place with the arrows or Tab")
        if self.entry.text:
            self._give(self.entry.text, self._cursor.cell if self._cursor else None)
        return None

    def _give(self, text: str, cell: int | None = None, may_be_held: bool = False) -> None:
        cursor, self._cursor, words, preview = self._cursor, None, "", None
        try:
            instruction = self.participant.read(text)
            if cell is not None:
                instruction = instruction.to(cell)
                if cursor and cursor.cell == cell and cursor.has_moved:
                    preview = cursor.preview()
                else:
                    preview = self.participant.preview(instruction, cell)
                words = self._describe_going(instruction, cell, preview)
            if not (may_be_held and self.participant.is_in_force(instruction)):
                self.participant.order(instruction)
        except Exception:
            self.entry.change("")
            raise
        self.entry.given(instruction, words)
        self.doings, self._routes = self.participant.doings(), (None, NO_MARKS)
        if preview and cell is not None:  # it serves until they have set out
            self._routes = (
                (self.participant.rounds, self.entry.selected),
                preview_marks(preview, cell),
            )
        self.fast_clock.order_given(self.doings)
        self.order_given()

    def _describe_going(self, instruction: Instruction, cell: int, preview: Preview) -> str:
        """Whatever will not go as the player may think is said at once."""
        view = self.view
        is_enemy = view.cells[cell] in legend_of(view.army).foes
        sent = (man for man in view.men if man.kind in instruction.men and man.kind.fights)
        if preview.warning:
            self.window.say(preview.warning + ".", Style.WARNING)
        elif cell >= HOME_CELLS and not is_enemy and any(is_dying(m.kind, m.life) for m in sent):
            self.window.say("They fight on the way. To flee, send a man home.", Style.WARNING)
        verb = "attack" if is_enemy and any(kind.fights for kind in instruction.men) else "go"
        if instruction.task and instruction.task.aim is Aim.POST:
            verb = "take a post"
        return f"{name_men(instruction.men)}: {verb}, {describe_route(preview)}"

    def order_given(self) -> None:
        pass

    def _living(self, chars: str) -> str:
        """As they are named in an order."""
        return ",".join(man.kind.char for man in self.view.men if man.kind.char in chars)

    @key(*_ARROWS, help="send the last men running", label="Arrows")
    def run(self, key: str) -> Reaction:
        movers = "".join(man.kind.char for man in self.view.men if man.kind.moves)
        last = "".join(char for char in self.entry.last_men if char in movers)
        if not (who := self.entry.text or ",".join(last) or movers[:1]):
            raise Refused("none of your men can move")
        self._give(who + _ARROWS[key], may_be_held=True)
        return None

    @key("esc", help="drop the order, and select nobody")
    def drop_order(self) -> None:
        self._cursor = self._help_page = None
        self.entry.change("")
        self.entry.selected = ""

    def pointed(self, mouse: Mouse) -> Reaction:
        if mouse.is_wheel or self.match.terms.is_typed:
            return None
        if mouse.action is Action.PRESS:
            self.fast_clock.slow()
        meant = None if self.match.outcome else self._pointer.follow(mouse, self.scene, self.view)
        selected = self._living(self.entry.selected)
        cell = self.scene.board.cell_at(mouse.row, mouse.col)
        if self._cursor and cell is not None and isinstance(meant, Select):
            meant = Send(cell)  # a place is being chosen, whoever stands there
        if isinstance(meant, Select):
            is_escort = mouse.is_right or self.entry.text.upper() == f"{selected}E".upper()
            if selected and is_escort and mouse.action is Action.PRESS:
                self._give(selected + Aim.ESCORT + meant.men)
            else:
                self._select(meant.men, mouse)
        elif isinstance(meant, Send):
            if not selected:
                raise Refused(self.window.display.worded(_CHOOSE_FIRST))
            self._give(self.entry.text if self._cursor else selected + Aim.GO, meant.cell)
        return None

    def _select(self, men: str, mouse: Mouse) -> None:
        if mouse.is_adding:  # a click takes out a man who is in, and a drag only adds
            combine = set.symmetric_difference if mouse.action is Action.PRESS else set.union
            men = "".join(combine(set(self.entry.selected), men))
        self._cursor, named = None, self._living(men)
        if named:
            self.entry.change(named)
            self.window.say(
                self.window.display.worded(f"{' '.join(named[::2])}: click where to go.")
            )
        else:
            self.drop_order()

    def clicked_key(self, key: str) -> Reaction:
        """A task in the crib is for the selected men, and needs no Enter."""
        if self.match.outcome or self.match.terms.is_typed or key not in (*Aim, "*", "!"):
            return self.press(key)
        self.fast_clock.slow()
        self._cursor, selected = None, self._living(self.entry.selected)
        if key in "*!":
            self.entry.change(key)
            self.window.say(self.window.display.worded("Click where to go, or a task."))
        elif not selected:
            raise Refused(self.window.display.worded(_CHOOSE_FIRST))
        elif key in (Aim.DEFEND, Aim.EXPLORE):
            self._give(selected + key)
        else:
            self._set_text(selected + key)
        return None

    def help(self) -> None:
        self._help_page = 0 if self._help_page is None else self._help_page + 1
        if not self._help_rows(self._help_page):
            self._help_page = None

    def _help_rows(self, page: int) -> list[Row] | None:
        scene, is_typed = self.scene, self.match.terms.is_typed
        height = _SHORT_HELP_ROWS if scene.is_under else _HELP_ROWS
        is_touch = self.window.display.is_touch
        return help_page(page, is_typed, is_touch, self.bindings, scene.columns, height)
