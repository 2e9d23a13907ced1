"""A match: pausing, an absent opponent, the ways to end it, and what comes after."""

from door.base.errors import Refused
from door.matches.state import Phase
from door.matches.viewers import Participant
from door.term.styles import Style
from door.ui.boardview.banner import banner
from door.ui.playing.commanding import Commanding
from door.ui.preferences import preference_option
from door.ui.tables import minutes
from door.ui.toolkit.keytable import Reaction, crib_rows, key, keyed_rows
from door.ui.toolkit.panel import Row, line, paragraph
from door.ui.toolkit.prompts import Confirmation, Deed, Menu, Option, Question
from door.ui.visitor import Visitor
from engine.text import counted

_WHO_MAY_WATCH = "Who may watch? * is everybody; -NAME or -* stops them."


class PlayScreen(Commanding):
    def __init__(self, me: Visitor, participant: Participant) -> None:
        super().__init__(me, participant)
        self._seat, self._other = participant.seat, participant.opponent
        self._phase = self.match.phase
        self._has_ended = False

    @property
    def may_idle(self) -> bool:  # type: ignore[override]
        return self.match.phase is Phase.RUNNING

    def shown(self) -> None:
        if not (self.match.turn or self.match.terms.is_typed):
            self.window.say(self.window.display.worded("Click a man, then a place."))

    def closed(self) -> None:
        super().closed()
        if self.me.client.participant is self.participant:
            self.me.client.stand_up()

    def match_changed(self) -> None:
        phase, before = self.match.phase, self._phase
        if phase is not before:
            self._phase = phase
            if phase in (Phase.COUNTDOWN, Phase.PAUSED):
                self.window.ring()
            if self.match.is_announced and not self._has_ended:
                self.window.ring()
                self._wind_up()
        super().match_changed()

    def _wind_up(self) -> None:
        self._has_ended = True
        self.drop_order()
        self.window.say("")
        self.me.feed.forget_notices()
        if self.window.prompt and not self.window.prompt.is_lasting:
            self.window.prompt = None

    def state_rows(self, columns: int) -> list[Row]:
        if self._phase in (Phase.RUNNING, Phase.QUEUED) and not self._other.offers_draw:
            return super().state_rows(columns) or self._audience_rows()
        return keyed_rows(self._state(), columns, Style.WARNING)

    def _audience_rows(self) -> list[Row]:
        watchers = len(self.match.watchers)
        if not (watchers or self._seat.is_open or self.match.event):  # as in nearly every frame
            return []
        if self.participant.is_open_to_watch:
            return [line(f"Open game: {watchers} watching", Style.DIM)]
        if self._seat.is_open:
            return [line(f"Side open: {watchers} watching", Style.DIM)]
        return [line(f"{watchers} watching", Style.DIM)] if watchers else []

    def _state(self) -> str:
        match, pauses, name = self.match, self.match.pauses, self._other.player.name
        if match.outcome:
            return "The game is over." if self._phase is Phase.ENDING else ""
        if self._phase in (Phase.RUNNING, Phase.QUEUED):
            return "Draw offered: ^C d takes it."
        if self._phase is Phase.STARTING:
            return "Starting..."
        if self._phase is Phase.COUNTDOWN:
            return f"Play goes on in {match.countdown}..."
        if self._phase is Phase.PAUSED:
            if pauses.is_agreed_pause:
                if pauses.pauser == 1 - self.side and pauses.pause_left and self._other.is_person:
                    return "Paused while you both agree. ^P takes your part back."
                return "Paused. ^P to play on."
            left = minutes(pauses.pause_left + 0.5)
            if pauses.pauser == self.side:
                return f"Paused for {left}. ^P to play on."
            return f"Paused by {name} for {left}. ^P agrees to longer."
        if self._other.is_present:
            return "Paused: your link is silent."
        if match.event:
            return f"Paused: {name} is away, and forfeits in {minutes(self._other.grace)}."
        if pauses.is_adjourned:
            return f"Adjourned until {name} is back, for seven days at most."
        if self._other.grace:
            return (
                f"Paused: {name} is away. You may claim the game in {minutes(self._other.grace)}."
            )
        return f"Paused: {name} is still away. ^C lets you claim the win or adjourn."

    def cover(self) -> list[Row] | None:
        outcome, match = self.match.outcome, self.match
        if not (self._has_ended and outcome):
            return None
        awards = [each.text for each in match.awards if each.side == self.side]
        words = (
            outcome.headline(self.side),
            outcome.reason(match.names, self.view, self.side, match.raid),
        )
        is_tall, columns = not self.scene.is_under, self.scene.columns
        rows = banner(outcome.of(self.side), *words, awards, columns, is_tall)
        keys = [(key, text) for key, (text, _) in self.afterwards().items()]
        return rows if self.window.prompt else rows + crib_rows(keys, columns)

    def foot(self, columns: int) -> tuple[list[Row], int | None]:
        if not self._has_ended:
            return super().foot(columns)
        rows = self.news(columns)
        if self._phase is Phase.UNSAVED:
            rows += paragraph("Not saved yet; the server keeps trying.", columns, Style.WARNING)
        if self._is_asked_for_rematch() and not self.window.prompt:
            rows += paragraph(f"{self._other.player.name} wants a rematch.", columns, Style.WARNING)
        else:
            rows += self.status_rows(columns)
        return rows, self.prompt_column

    def _is_asked_for_rematch(self) -> bool:
        return any(
            each.challenger.account.id == self._other.player.account
            and each.terms == self.match.terms
            for each in self.me.lobby.matchmaker.incoming(self.me.client)
        )

    def press(self, key: str) -> Reaction:
        is_leaving = key == "esc" and self._has_ended and self._help_page is None
        return super().press("q" if is_leaving else key)

    def typed(self, key: str) -> Reaction:
        if not self.match.outcome:
            return super().typed(key)
        chosen = self.afterwards().get(key.lower()) if self._has_ended else None
        return chosen[1]() if chosen else None

    def afterwards(self) -> dict[str, tuple[str, Deed]]:
        """The keys that work once the game is over."""
        go, game = self.me.go, self.match.id
        keys: dict[str, tuple[str, Deed]] = {
            "r": ("rematch", self._rematch),
            "v": ("replay", lambda: go.load("replay", game)),
            "q": ("lobby", go.to_lobby),
            "s": ("summary", lambda: go.load("summary", game)),
        }
        if self.match.event:  # which makes the next match itself
            del keys["r"]
            keys["q"] = "standings", go.to_lobby
        if not self.match.turn:  # nothing of it is kept
            return {key: keys[key] for key in "rq" if key in keys}
        return (
            keys | {"m": ("show my maze", self._show_maze)}
            if self.participant.has_maze_to_show
            else keys
        )

    async def _show_maze(self) -> None:
        await self.me.go.load("share", self.match.id)
        self.participant.show_maze()

    def run(self, key: str) -> Reaction:
        return None if self.match.outcome else super().run(key)

    async def _rematch(self) -> None:
        other, name = self._other, self._other.player.name
        if other.player.account is not None and not other.occupant:
            lines = self.me.lobby.roster.presence_of(other.player.account)
            name = lines[0].name if lines else name  # a guest may have registered since
        await self.me.lobby.name_opponent(self.me.client, name, None, self.match.terms)
        self.me.go.to_editor()

    @key("^P", "^Z", help="pause, or play on", label="^P", menu="p pause, or play on")
    def pause(self) -> None:
        self.participant.toggle_pause()
        if self._seat.wants_pause and not self.match.pauses.is_paused:
            self.window.say(f"No pauses left: {self._other.player.name} must agree.")
        elif self.match.pauses.pauser == self.side and self._seat.wants_pause:
            self.window.say(f"{counted(self._seat.pauses_left, 'pause')} left.")

    @key("^F", help="let a friend or everybody watch, or stop them", menu="f let others watch")
    def ask_for_friend(self) -> None:
        self.window.ask(Question(_WHO_MAY_WATCH, self._let_watch, limit=20))

    async def _let_watch(self, name: str) -> None:
        may_watch, name = not name.startswith("-"), name.removeprefix("-")
        if name == "*":
            self.participant.set_open(may_watch)
            self.window.say(
                "Anybody may see what you see." if may_watch else "Your side is closed."
            )
        else:
            self.window.say(await self.me.lobby.let_watch(self.me.client, name, may_watch))

    @key("^C", help="a menu: resign, draw, leave, the fast clock, the mouse, the look of 1985")
    def interrupt(self) -> Reaction:
        if self.match.outcome:
            return super().interrupt()
        draw = "withdraw the draw" if self._seat.offers_draw else "offer a draw"
        draw = "accept the draw" if self._other.offers_draw else draw
        leave = "leave; forfeit in a minute" if self.match.event else "leave, and resume later"
        options = [Option("r", "resign", self._confirm_resignation)]
        if self._other.is_person:  # the computer takes no draw
            options.append(Option("d", draw, self._offer_draw))
        options.append(Option("l", leave, self._leave))
        if self.match.pauses.may_claim(self.side) and not self.match.event:
            options.append(Option("c", "claim the win", self.participant.claim))
            options.append(Option("a", "adjourn", self.participant.adjourn))
        options += self.control_options()
        if self.window.display.is_terminal:
            options.append(preference_option(self.me, "mouse"))
        options.append(preference_option(self.me, "table_of_1985"))
        self.window.ask(Menu("The game goes on meanwhile." if self.may_idle else "", options))
        return None

    def _confirm_resignation(self) -> None:
        question = f"{self.what_stays_hidden()} Resign?".strip()
        self.window.ask(Confirmation(question, self.participant.resign))

    def what_stays_hidden(self) -> str:
        words = f"{self._other.player.name}'s maze will stay hidden, unless they show it."
        return words if self._other.is_person else ""

    def _offer_draw(self) -> None:
        self.participant.toggle_draw_offer()
        if self._seat.offers_draw and not self.match.outcome:
            self.window.say("You offer a draw.")

    def _leave(self) -> None:
        if not (self.match.turn or self.match.outcome or self.match.raid or self.match.event):
            self.participant.resign()  # which before the first turn calls the game off
        self.me.go.to_lobby()

    def answer_challenge(self) -> Reaction:
        if not self.match.outcome and self.me.lobby.matchmaker.incoming(self.me.client):
            raise Refused("the challenge will wait until this game is over")
        return super().answer_challenge()
