"""The screens of the tutorial, and the order in which they come."""

from door import shipped
from door.lobby.lines import Place
from door.matches.seat import Player
from door.matches.terms import Terms
from door.news import News, Topic
from door.screens.commanding import Commanding
from door.screens.drawing import Drawing
from door.screens.frame.keytable import Reaction, key
from door.screens.frame.panel import BLANK, Row, line, paragraph
from door.screens.frame.screen import Screen
from door.screens.frame.visit import Visit
from door.screens.tutorial import lessons
from door.screens.tutorial.lessons import Lesson
from door.term.styles import Style
from engine.editor import Editor
from engine.setups import Setup

STUCK_TURNS = 50
_WALLS_TO_LAY = 5
COURSE = (lessons.MOVE, lessons.CHAIN, lessons.FIGHT, lessons.BLAST, lessons.FOG, None, lessons.WIN)


def start_tutorial(visit: Visit) -> None:
    account = visit.line.account
    account.preferences.knows_tutorial = True
    visit.hub.tasks.start(visit.hub.accounts.save_preferences(account))
    visit.show(_screen(visit, 0))


def _screen(visit: Visit, number: int) -> Screen:
    lesson = COURSE[number]
    return FieldLesson(visit, number, lesson) if lesson else BuildLesson(visit, number)


class _Step(Screen):
    title = "Tutorial"
    pastime = "in the tutorial"
    number: int

    def step_heading(self, title: str) -> Row:
        return line(f"{self.number + 1}/{len(COURSE)}  {title}", Style.ACCENT)

    @key("^N", help="skip to the next lesson", crib="next lesson")
    def next_lesson(self) -> None:
        if self.number + 1 < len(COURSE):
            self.visit.swap(_screen(self.visit, self.number + 1))
        else:
            self.visit.guide.to_lobby()
            self.visit.say("That is all. 1 finds you a five-minute game.", Style.GOOD)

    @key("^R", help="start this lesson again")
    def restart(self) -> None:
        self.visit.swap(_screen(self.visit, self.number))

    @key("^C", help="leave the tutorial", crib="leave")
    def interrupt(self) -> None:
        self.visit.guide.to_lobby()


class FieldLesson(_Step, Commanding):
    def __init__(self, visit: Visit, number: int, lesson: Lesson, advice: str = "") -> None:
        me, (mine, theirs) = visit.line.account, lesson.setups()
        entrants = [(Player(me.name), mine), (Player("dummy"), theirs)]
        match = visit.hub.matches.practice(Terms(lessons.ARMY, "tutorial", "fast"), entrants)
        Commanding.__init__(self, visit, Place(match, 0))
        self.number, self._lesson, self._advice = number, lesson, advice
        self._start, self._is_passed = self.view, False
        self._last_order_turn = 0
        if lesson.target is not None:
            self.pins = {lesson.target: Style.BLOCK_1}
        match.begin()

    def closed(self) -> None:
        super().closed()
        self.match.halt()

    def match_changed(self) -> None:
        super().match_changed()
        if self._is_passed:
            return
        if self._lesson.is_passed(self.view):
            self._is_passed = True
            self.match.halt()
        elif slip := self._lesson.slip(self._start, self.view):
            self._try_again(slip)
        elif self.view.result is not None:
            self._try_again("That did not work out.")
        elif self.match.turn >= self._last_order_turn + STUCK_TURNS:
            self._advice = self._advice or self._lesson.hint

    def _try_again(self, why: str) -> None:
        def again() -> None:
            if self.visit.screen is self:
                advice = f"{why} {self._lesson.hint}"
                self.visit.swap(FieldLesson(self.visit, self.number, self._lesson, advice))
                self.visit.ring()

        self.match.halt()
        self.visit.inbox.post(again)

    def cover(self) -> list[Row]:
        columns, lesson = self.scene.columns, self._lesson
        if self._is_passed:
            text = paragraph(f"Well done. {lesson.praise}", columns, Style.GOOD)
            text += [BLANK, line("Enter goes on.", Style.BOLD)]
        else:
            text = paragraph(lesson.text, columns) + paragraph(self._advice, columns, Style.WARNING)
        keys = line("^N skip  ^R again  ^C leave", Style.DIM)
        men = self.scene.men.rows()[:-1]  # the goal comes last, and plays no part
        return [*men, self.step_heading(lesson.title), *text, BLANK, keys]

    def state_rows(self, columns: int) -> list[Row]:
        return paragraph(self.visit.guide.banner(), columns, Style.WARNING)

    def give_order(self) -> Reaction:
        if self._is_passed:
            self.next_lesson()
            return None
        if self.entry.text:
            advice, self._advice = self._advice, self._lesson.hint  # stays if the order is refused
            super().give_order()
            self._advice, self._last_order_turn = advice, self.match.turn
        return None


class BuildLesson(_Step, Drawing):
    about = "Each player builds a maze in secret before the fight."

    def __init__(self, visit: Visit, number: int) -> None:
        super().__init__(visit)
        self.number = number
        self._editor = Editor(Setup(shipped.armies()[shipped.SHORT]))
        self._editor.row, self._editor.col = 5, 10

    @property
    def editor(self) -> Editor:
        return self._editor

    def hear(self, news: News) -> None:
        if news.topic is not Topic.CHALLENGE:
            self.visit.say(str(news))

    def heading(self, columns: int) -> list[Row]:
        task, is_done = self._task()
        text = paragraph(task, columns, Style.GOOD if is_done else Style.PLAIN)
        return [self.step_heading("Build"), *text, BLANK]

    def _task(self) -> tuple[str, bool]:
        setup = self._editor.setup
        if len(setup.walls()) < _WALLS_TO_LAY:
            return (
                "Before a fight you build your home. Type 9L to lay nine walls rightwards.",
                False,
            )
        if not setup.count(setup.army["#"]):
            return "Now go up with k or an arrow, and type p# to put your goal behind them.", False
        if setup.missing():
            return "pa would put A here, and so on. Or press m, which places all your men.", False
        return "Well done. In a real game, g makes a whole maze and s starts. Enter goes on.", True

    def typed(self, key: str) -> Reaction:
        if key in ("enter", "s") and self._task()[1]:
            self.next_lesson()
            return None
        return super().typed(key)
