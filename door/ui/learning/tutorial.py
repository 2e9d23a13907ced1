"""The screens of the tutorial, and the order in which they come."""

from door.matches.unrecorded import Unrecorded
from door.model import shipped
from door.model.news import News, Topic
from door.model.terms import Terms
from door.term.styles import Style
from door.term.tiles import Mark
from door.ui.building.drawing import DrawingScreen
from door.ui.learning import lessons
from door.ui.learning.lessons import Lesson
from door.ui.playing.commanding import Commanding
from door.ui.playing.order_help import TASK_KEYS
from door.ui.toolkit.keytable import Reaction, crib_rows, key, keyed_rows
from door.ui.toolkit.panel import BLANK, Row, line, paragraph, row
from door.ui.toolkit.prompts import Menu, Option
from door.ui.toolkit.screen import Screen
from door.ui.visitor import Visitor
from engine.editor import Editor
from engine.setups import Setup

STUCK_TURNS = 50
_WALLS_TO_LAY = 5
COURSE = (
    *(lessons.GO, lessons.ATTACK, lessons.ESCORT, lessons.EXPLORE, lessons.DEFEND),
    None,  # building
    *(lessons.POST, lessons.WIN, lessons.MOVE, lessons.CHAIN, lessons.FIGHT, lessons.BLAST),
)


def first_lesson(me: Visitor, unrecorded: Unrecorded) -> Screen:
    me.prefer(knows_tutorial=True)
    return _screen(me, unrecorded, 0)


def _screen(me: Visitor, unrecorded: Unrecorded, number: int) -> Screen:
    if lesson := COURSE[number]:
        return FieldLesson(me, unrecorded, number, lesson)
    return BuildLesson(me, unrecorded, number)


class _Step(Screen):
    title = "Tutorial"
    pastime = "in the tutorial"
    me: Visitor
    unrecorded: Unrecorded
    number: int

    def step_heading(self, title: str) -> Row:
        return line(f"{self.number + 1}/{len(COURSE)}  {title}", Style.ACCENT)

    @key("^N", help="skip to the next lesson", crib="next lesson", menu="n next lesson")
    def next_lesson(self) -> None:
        if self.number + 1 < len(COURSE):
            self.window.swap(_screen(self.me, self.unrecorded, self.number + 1))
        else:
            self.me.go.to_lobby()
            self.window.say("That is all. The campaign goes on from here.", Style.GOOD)

    @key("^R", help="start this lesson again", menu="r start this lesson again")
    def restart(self) -> None:
        self.window.swap(_screen(self.me, self.unrecorded, self.number))

    @key("^C", help="a menu, to leave the tutorial", crib="leave")
    def interrupt(self) -> None:
        leave = Option("l", "leave the tutorial", self.me.go.to_lobby)
        self.window.ask(Menu("", [leave, *self.control_options()]))


class FieldLesson(_Step, Commanding):
    shows_men = True

    def __init__(
        self, me: Visitor, unrecorded: Unrecorded, number: int, lesson: Lesson, advice: str = ""
    ) -> None:
        terms = Terms(lessons.ARMY, "tutorial", "fast")
        participant = unrecorded.lesson(me.account, terms, lesson.setups(), lesson.enemy_orders)
        Commanding.__init__(self, me, participant)
        self.unrecorded = unrecorded
        self.number, self._lesson, self._advice = number, lesson, advice
        self._start, self._is_passed = self.view, False
        self._last_order_turn = 0
        if lesson.target is not None:
            self.pins = {lesson.target: Mark.TARGET}

    def match_changed(self) -> None:
        super().match_changed()
        if self._is_passed:
            return
        if self._lesson.is_passed(self.view):
            self._is_passed = True
            self.participant.set_fast(False)
            self.participant.follow(None)
        elif slip := self._lesson.slip(self._start, self.view):
            self._try_again(slip)
        elif self.view.result is not None:
            self._try_again("That did not work out.")
        elif self.match.turn >= self._last_order_turn + STUCK_TURNS:
            self._advice = self._advice or self._lesson.hint

    def _try_again(self, why: str) -> None:
        def again() -> None:
            if self.window.screen is self:
                advice = f"{why} {self._lesson.hint}"
                self.window.swap(
                    FieldLesson(self.me, self.unrecorded, self.number, self._lesson, advice)
                )
                self.window.ring()

        self.participant.follow(None)
        self.window.post(again)

    def cover(self) -> list[Row]:
        columns, lesson = self.scene.columns, self._lesson
        if self._is_passed:
            praise = self.window.display.worded(lesson.praise)
            text = paragraph(f"Well done. {praise}", columns, Style.GOOD)
            text += [row(("Enter", Style.KEY), " goes on.")]
        else:
            text = paragraph(self.window.display.worded(lesson.text), columns)
            text += paragraph(self._advice, columns, Style.WARNING)
            named = [each for each in TASK_KEYS if each[1] in lesson.buttons]
            text += crib_rows(named, columns)
        keys = crib_rows((("^N", "skip"), ("^R", "again"), ("^C", "leave")), columns)
        return [self.step_heading(lesson.title), *text, *keys]

    def state_rows(self, columns: int) -> list[Row]:
        banner = "" if self.window.prompt else self.window.guide.banner()
        return keyed_rows(banner, columns, Style.WARNING) + super().state_rows(columns)

    def give_order(self) -> Reaction:
        if self._is_passed:
            self.next_lesson()
            return None
        if self.entry.text:
            advice, self._advice = self._advice, self._lesson.hint  # stays if the order is refused
            super().give_order()
            self._advice = advice
        return None

    def order_given(self) -> None:
        self._last_order_turn = self.match.turn


class BuildLesson(_Step, DrawingScreen):
    about = "Each player builds a maze in secret before the fight."

    def __init__(self, me: Visitor, unrecorded: Unrecorded, number: int) -> None:
        super().__init__(me.window)
        self.me, self.unrecorded, self.number = me, unrecorded, number
        self._editor = Editor(Setup(shipped.armies()[shipped.SHORT]))
        self._editor.row, self._editor.col = 5, 10

    @property
    def editor(self) -> Editor:
        return self._editor

    def hear(self, news: News) -> None:
        if news.topic is not Topic.CHALLENGE:
            self.window.say(str(news))

    def heading(self, columns: int) -> list[Row]:
        task, is_done = self._task()
        text = paragraph(
            self.window.display.worded(task), columns, Style.GOOD if is_done else Style.PLAIN
        )
        return [self.step_heading("Build"), *text, BLANK]

    def _task(self) -> tuple[str, bool]:
        setup = self._editor.setup
        if len(setup.walls()) < _WALLS_TO_LAY:
            return "Before a fight you build your home. Drag to lay walls, or type 9L.", False
        if not setup.count(setup.army["#"]):
            return "Now your goal: click # in the table and then a place, or type k and p#.", False
        if setup.missing():
            return "pa would put A here, and so on. Or press m, which places all your men.", False
        return "Well done. In a real game, g makes a whole maze and s starts. Enter goes on.", True

    def typed(self, key: str) -> Reaction:
        if key in ("enter", "s") and self._task()[1]:
            self.next_lesson()
            return None
        return super().typed(key)
