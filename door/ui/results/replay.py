"""A finished game, played again: step, seek and speed, from either side or without fog."""

from door.base.clock import Alarm
from door.base.errors import Refused
from door.base.slices import in_slices
from door.matches.playback import Playback
from door.model.accounts import Account
from door.model.news import News, Topic
from door.term.canvas import Canvas
from door.term.mouse import Action, Mouse
from door.term.styles import Style
from door.ui.boardview.playback_scene import PlaybackScene
from door.ui.results.summary import SummaryScreen
from door.ui.toolkit.keytable import Reaction, crib_rows, key
from door.ui.toolkit.panel import paragraph
from door.ui.toolkit.prompts import Question
from door.ui.toolkit.screen import Screen, Window
from engine.story import Story

SPEEDS = (1, 2, 4, 8, 16, 32, 64)  # turns a second
_MAX_FRAMES = 8  # a second
_LEAD_TURNS = 10  # that are shown before a moment
_JUMPS = {"left": -1, "h": -1, "right": 1, "l": 1, "H": -60, "pgup": -60, "L": 60, "pgdown": 60}
_CRIB = ("n", "moment"), ("q", "back"), ("+", "faster"), ("-", "slower"), ("?", "help")


class ReplayScreen(Screen):
    title = "Replay"
    about = "A finished game, turn by turn."
    pastime = "watching a replay"
    wants_mouse = True

    def __init__(self, window: Window, playback: Playback, viewer: Account | None) -> None:
        super().__init__(window)
        self._playback, self._asker = playback, viewer.id if viewer else "anybody"
        self._scene = PlaybackScene(playback)
        self._speed = SPEEDS[2]
        self._is_playing = True
        self._story: Story | None = None
        self._alarm = Alarm(window.clock)

    @property
    def may_idle(self) -> bool:  # type: ignore[override]
        return self._is_playing

    @property
    def address(self) -> str:
        """Of its page on the web, at this turn if it stands still."""
        path = f"/game/{self._playback.summary.id}"
        return path if self._is_playing else f"{path}?turn={self._playback.turn}"

    def shown(self) -> None:
        self._schedule()

    def hidden(self) -> None:
        self._alarm.cancel()

    def lay_out(self, canvas: Canvas) -> None:
        self._scene.lay_out(canvas)

    def draw(self) -> None:
        state = f"playing x{self._speed}" if self._is_playing else "paused"
        columns, vantage = self._scene.columns, self._scene.vantage
        crib = ("Space", "stop" if self._is_playing else "play"), *_CRIB
        controls = paragraph(f"{vantage}, {state}", columns, Style.BOLD)
        controls += self.status_rows(columns) or crib_rows(crib, columns)
        self._scene.draw(controls, self.prompt_column)

    def hear(self, news: News) -> None:
        if news.topic is not Topic.CHALLENGE:  # the banner shows those
            self.window.say(str(news))

    def label_at(self, row: int, col: int) -> str | None:
        return self._scene.label_at(row, col)

    def pointed(self, mouse: Mouse) -> Reaction:
        return (
            self.jump("h" if mouse.action is Action.WHEEL_UP else "l") if mouse.is_wheel else None
        )

    def _schedule(self) -> None:
        self._is_playing &= not self._playback.at_end
        self._alarm.cancel()
        if self._is_playing and self.window.screen is self:
            seconds = 1 / min(self._speed, _MAX_FRAMES)
            self._alarm.set(seconds, lambda: self.window.post(self._advance))

    def _advance(self) -> None:
        for _ in range(max(self._speed // _MAX_FRAMES, 1) if self._is_playing else 0):
            self._scene.step()
        self._schedule()

    async def seek(self, turn: int) -> None:
        self._is_playing = False
        self._schedule()
        await in_slices(self._scene.seek(turn), self._asker)

    @key(" ", "p", help="play or pause", label="Space")
    async def toggle(self) -> None:
        if self._playback.at_end:
            await self.seek(0)
        self._is_playing = not self._is_playing
        self._schedule()

    @key(
        "left",
        "right",
        "h",
        "l",
        help="a turn back or on; so do the arrows and the wheel",
        label="h l",
    )
    @key("H", "L", "pgup", "pgdown", help="60 turns back or on", label="H L")
    def jump(self, key: str) -> Reaction:
        return self.seek(self._playback.turn + _JUMPS[key])

    @key("home", "end", "^", "$", help="to the start or the end", label="^ $")
    def go_to_end(self, key: str) -> Reaction:
        return self.seek(0 if key in ("home", "^") else self._playback.last_turn)

    async def story(self) -> Story:
        self._story = self._story or await in_slices(self._playback.story(), self._asker)
        return self._story

    async def play_up_to(self, turn: int) -> None:
        await self.seek(turn - _LEAD_TURNS)
        self._is_playing = True

    @key("n", "N", "]", "[", help="to the next moment that mattered, or the last", label="n N")
    async def jump_to_moment(self, key: str) -> None:
        moments, now = (await self.story()).moments, self._playback.turn
        later, earlier = [m for m in moments if m.turn > now], [m for m in moments if m.turn < now]
        if not (found := later[:1] if key in "n]" else earlier[-1:]):
            raise Refused("no more happens that way")
        await self.seek(found[0].turn)
        self.window.say("; ".join(m.text for m in moments if m.turn == found[0].turn) + ".")

    @key("s", help="the game's summary")
    async def show_summary(self) -> None:
        async def replay_from(turn: int) -> None:
            await self.play_up_to(turn)
            self.window.back()

        self.window.show(SummaryScreen(self.window, await self.story(), replay_from))

    @key("g", help="go to a turn")
    def ask_for_turn(self) -> None:
        self.window.ask(Question(f"Turn (0-{self._playback.last_turn}):", self._go_to, limit=6))

    def _go_to(self, answer: str) -> Reaction:
        if not (answer.isascii() and answer.isdigit()):
            raise Refused("a turn is a number")
        return self.seek(int(answer))

    @key("+", "=", "-", "up", "down", help="faster or slower", label="+ -")
    def change_speed(self, key: str) -> None:
        at = SPEEDS.index(self._speed) + (-1 if key in ("-", "down") else 1)
        self._speed = SPEEDS[max(min(at, len(SPEEDS) - 1), 0)]

    @key("v", "tab", help="see it all, or as either side did", label="v")
    def change_vantage(self) -> None:
        self._scene.next_vantage()

    @key("q", "esc", help="go back", label="q")
    def back(self) -> None:
        self.window.back()
