"""Which results are rated, and how. It hears of each through the matches' result hook."""

from openskill.models import PlackettLuce, PlackettLuceRating

from door.accounts.accounts import Accounts
from door.base.clock import DAY
from door.model.games import Award, Finish
from door.model.rankings import UNRATED, Standing
from door.model.spec import LADDERS
from door.store import ladder
from door.store.database import Store, Transaction
from engine.bots import LEVELS

MIN_RATED_TURNS = 60
RATED_GAMES_A_DAY = 3
_NEVER_PLAYED = "Unrated: one side gave no order."
_MODEL = PlackettLuce()


class Ladder:
    def __init__(self, store: Store, accounts: Accounts) -> None:
        self._store, self._accounts = store, accounts

    async def top(self, limit: int, which: str) -> list[Standing]:
        return await self._store.read(ladder.top, limit, which)

    async def standings(self, name: str) -> dict[str, Standing]:
        """One player's, by ladder."""
        player = await self._accounts.named(name)
        return {
            which: await self._store.read(ladder.standing, player.id, player.name, which)
            for which in LADDERS
        }


def count_result(db: Transaction, finish: Finish) -> list[Award]:
    sides = ladder.contestants(db, finish.game)
    if "void" in finish.outcomes or sides[0].account == sides[1].account:
        return []
    if any(each.bot and each.bot not in LEVELS for each in sides):  # a fort's holder
        return []
    registered = [each.account for each in sides if each.account and each.is_registered]
    which, since = finish.ladder or "", finish.date - DAY
    could_be_rated = (
        which in LADDERS
        and finish.turns >= MIN_RATED_TURNS
        and not finish.had_program
        and len(registered) == 2
        and ladder.rated_games_between(db, which, registered, since) < RATED_GAMES_A_DAY
    )
    is_rated = could_be_rated and all(ladder.gave_orders(db, finish.game, at) for at in (0, 1))
    for side, each in enumerate(sides):
        if each.account:
            against = sides[1 - side].bot or (which if is_rated else UNRATED)
            ladder.count_outcome(db, each.account, against, finish.outcomes[side])
    if is_rated:
        return _rate(db, which, finish, registered)
    return [Award(side, _NEVER_PLAYED) for side in (0, 1)] if could_be_rated else []


def _rate(db: Transaction, which: str, finish: Finish, players: list[int]) -> list[Award]:
    before = [_MODEL.rating(*ladder.skill(db, which, player) or ()) for player in players]
    ranks = [float(outcome == "lost") for outcome in finish.outcomes]
    awards = []
    for side, (new,) in enumerate(_MODEL.rate([[skill] for skill in before], ranks=ranks)):
        rating, change = _points(new), _points(new) - _points(before[side])
        skill = new.mu, new.sigma
        ladder.set_rating(db, which, finish.game, players[side], skill, rating, change)
        awards.append(Award(side, f"Rating {rating} ({change:+})"))
    return awards


def _points(skill: PlackettLuceRating) -> int:
    """A cautious estimate of skill, scaled so that a new player has 1000."""
    return round(1000 + 40 * skill.ordinal())
