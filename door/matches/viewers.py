"""A live match as one person has it: all that they may see of it, and all that they may do."""

from collections import Counter
from collections.abc import Callable

from door.base.errors import Refused
from door.matches.controllers import TaskController
from door.matches.match import Match
from door.matches.outcome import How, Outcome
from door.matches.secrecy import (
    is_open_to_watch,
    keeps_no_secret,
    lifts_fog,
    shows_whole_board,
    side_to_watch,
)
from door.matches.state import MatchState, Phase
from door.model.accounts import Account
from door.model.news import Topic
from door.model.spec import Disclosure
from engine.errors import KeepsCase
from engine.tasks import Aim, Doing, Instruction, Preview, Tasks, read_instruction
from engine.view import Man, Stats, View

_TURNS_A_FRAME = 8
_NO_WATCHING_RAIDS = "nobody may watch a raid, as it would show them the fort"


class Viewer:
    def __init__(self, match: Match) -> None:
        self.match: MatchState = match
        self._match = match
        self._follower: Callable[[], None] | None = None

    def follow(self, follower: Callable[[], None] | None) -> None:
        """Have it called after every turn and every change of phase; None ends that."""
        earlier, self._follower = self._follower, follower
        if follower:
            self._match.follow(follower)
        if earlier:
            self._match.unfollow(earlier)


class Spectator(Viewer):
    def __init__(self, match: Match, account: Account) -> None:
        super().__init__(match)
        self._account = account
        self._is_turned = False

    @property
    def sees_whole_board(self) -> bool:
        return shows_whole_board(self.match.disclosure, self.match.seats, self._account.id)

    def switch_sides(self) -> None:
        if not self.sees_whole_board:
            raise Refused("you can switch sides only when both are open")
        self._is_turned = not self._is_turned

    def follow(self, follower: Callable[[], None] | None) -> None:
        """A busy server tells an onlooker of only some turns."""
        match = self._match

        def sparingly() -> None:
            if follower and not (match.spares_watchers and match.turn % _TURNS_A_FRAME):
                follower()

        match.watchers += Counter({self._account.id: bool(follower) - bool(self._follower)})
        super().follow(follower and sparingly)

    @property
    def side(self) -> int | None:
        """The one from which the board shows. Leave to watch can be taken back at any time."""
        if self._is_turned and self.sees_whole_board:
            return 1
        return side_to_watch(self.match.disclosure, self.match.seats, self._account.id)

    @property
    def view(self) -> View | None:
        """For a player's friend, the fog never lifts."""
        if (side := self.side) is None:
            return None
        is_clear = self.sees_whole_board
        return self._match.view_without_fog(side) if is_clear else self._match.view(side)

    @property
    def stats(self) -> tuple[Stats, Stats]:
        view = self._match.view(0)
        return view.mine, view.theirs

    @property
    def reason(self) -> str:
        match, outcome = self._match, self.match.outcome
        return outcome.reason(match.names, match.view(0), raid=match.raid) if outcome else ""


class Participant(Viewer):
    def __init__(self, match: Match, side: int) -> None:
        super().__init__(match)
        self.side, self.seat, self.opponent = side, match.seats[side], match.seats[1 - side]

    @property
    def view(self) -> View:
        match = self._match
        if match.phase is Phase.OVER and self._may_see_all():
            return match.view_without_fog(self.side)
        return match.view(self.side)

    def _may_see_all(self) -> bool:
        match = self._match
        is_earned = lifts_fog(match.disclosure, match.outcome, self.side)
        return is_earned or keeps_no_secret(match.disclosure, self.opponent)

    @property
    def has_maze_to_show(self) -> bool:
        """Whether the game is over, and my maze still a secret from the person whom I fought."""
        match, other = self._match, 1 - self.side
        is_hidden = not (lifts_fog(match.disclosure, match.outcome, other) or self.seat.shows_maze)
        return match.phase is Phase.OVER and self.opponent.is_person and is_hidden

    def show_maze(self) -> None:
        self.seat.shows_maze = True
        self._match.tell_other(self.side, Topic.NOTICE, "shows you their maze.")
        self._match.settle()

    @property
    def _tasks(self) -> Tasks:
        controller = self._match.controllers[self.side]
        assert isinstance(controller, TaskController)
        return controller.tasks

    def read(self, text: str) -> Instruction:
        """What an order would mean. It is not given."""
        self._check_is_on()
        instruction = read_instruction(self.view, text)
        if self.match.terms.is_typed and not instruction.is_classic:
            raise Refused("this game takes typed orders only: one man and his commands")
        return instruction

    def order(self, instruction: Instruction) -> None:
        """It counts as one order, for however many men and however long a task."""
        match, view, tasks = self._match, self.view, self._tasks
        men, _, task, _ = instruction
        self._check_is_on()
        if not self.seat.order_allowance.take():
            raise Refused("too many orders at once; slow down")
        revision = tasks.revision
        if task:
            tasks.assign(view, men, task)
        else:
            tasks.cancel(men)
        for text in instruction.orders:
            match.give(self.side, text)
        if tasks.revision != revision:
            match.save_state()

    def is_in_force(self, instruction: Instruction) -> bool:
        """Whether its men already have its commands."""
        named = [man for man in self.view.men if man.kind in instruction.men]
        return all(
            man.program == instruction.program and not self._tasks.task_of(man) for man in named
        )

    def doings(self) -> list[Doing]:
        """For each of the view's men."""
        return self._tasks.doings(self._match.view(self.side))

    @property
    def rounds(self) -> int:
        """How many turns my men have had."""
        return (self.match.turn + 1 - self.side) // 2

    def on_tasks(self, chars: str) -> list[Man]:
        """Those of these men who have one."""
        tasks = self._tasks
        named = [man for man in self.view.men if man.kind.char in chars] if tasks else []
        return [man for man in named if tasks.task_of(man)]

    def route(self, man: Man) -> list[int]:
        return self._tasks.route(self._match.view(self.side), man)

    def preview(self, instruction: Instruction, cell: int) -> Preview:
        """Of sending its men there, or posting them."""
        aim = instruction.task.aim if instruction.task else Aim.GO
        return self._tasks.preview(self._match.view(self.side), instruction.men, cell, aim)

    @property
    def may_run_fast(self) -> bool:
        return not self.opponent.is_person and self._match.may_run_fast

    def set_fast(self, is_fast: bool) -> None:
        if is_fast and self.opponent.is_person:
            raise Refused("the clock runs fast only against a bot")
        if is_fast and self.match.phase is Phase.PAUSED:
            raise Refused("the game is paused; ^P plays on")
        self._match.set_fast(is_fast)

    def toggle_pause(self) -> None:
        self._count_request()
        self.match.pauses.toggle_pause(self.side)
        if self.seat.wants_pause and not self.match.pauses.is_paused:
            self._match.tell_other(self.side, Topic.ALERT, "asks for a pause; ^P agrees.")
        self._match.settle()

    def toggle_draw_offer(self) -> None:
        self._count_request()
        if not self.opponent.is_person:
            raise Refused(KeepsCase(f"{self.opponent.player.name} would rather fight on"))
        self.seat.offers_draw = not self.seat.offers_draw
        if self.seat.offers_draw and self.opponent.offers_draw:
            self._match.finish(Outcome("draw", How.AGREED))
            return
        news = "offers a draw; ^C d accepts." if self.seat.offers_draw else "withdraws the draw."
        self._match.tell_other(self.side, Topic.ALERT, news)
        self._match.settle()

    def resign(self) -> None:
        self._check_is_on()
        self._match.finish(Outcome(1 - self.side, How.RESIGNED))

    def claim(self) -> None:
        self._check_is_on()
        self.match.pauses.check_claim(self.side)
        self._match.finish(Outcome(self.side, How.CLAIMED))

    def adjourn(self) -> None:
        self._check_is_on()
        if self.match.rules.is_binding:
            raise Refused("this game cannot be adjourned")
        self.match.pauses.check_claim(self.side)
        self.match.pauses.adjourn()
        self._match.settle()

    def set_friend(self, account: int, may_watch: bool) -> None:
        if self.match.raid:
            raise Refused(_NO_WATCHING_RAIDS)
        if may_watch and account == self.opponent.player.account:
            raise Refused("your opponent cannot watch from your side")
        (self.seat.friends.add if may_watch else self.seat.friends.discard)(account)
        self._match.settle()

    @property
    def is_open_to_watch(self) -> bool:
        """Whether onlookers see the whole board."""
        return is_open_to_watch(self.match.disclosure, self.match.seats)

    def set_open(self, is_open: bool) -> None:
        """Let everybody watch from my side, or only my friends."""
        if self.match.raid:
            raise Refused(_NO_WATCHING_RAIDS)
        if self.match.disclosure is Disclosure.WATCHED:
            raise Refused("every game of this event is open to all")
        self._count_request()
        if is_open != self.seat.is_open:
            self.seat.is_open = is_open
            deed = (
                "lets everyone watch; so can you, with ^F *." if is_open else "closes their side."
            )
            if self.is_open_to_watch:
                deed = "is open too: watchers see the whole board."
            self._match.tell_other(self.side, Topic.NOTICE, deed)
            self._match.settle()

    def stand(self) -> None:
        self._match.stand(self.side)

    def _check_is_on(self) -> None:
        if self.match.outcome:
            raise Refused("the game is over")

    def _count_request(self) -> None:
        self._check_is_on()
        if self.opponent.is_person and not self.seat.request_allowance.take():
            raise Refused("too many pauses and offers at once; wait a few seconds")
