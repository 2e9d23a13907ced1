"""The campaign's stars: awarding them, and who has which."""

from dataclasses import dataclass

from door.model.accounts import Account
from door.model.campaign import MissionScore, missions
from door.model.games import Award, Finish
from door.store import missions as stored
from door.store import raids
from door.store.database import Store, Transaction
from engine.raids.trail import RAIDER


@dataclass(frozen=True)
class Campaign:
    _store: Store

    async def scores(self, viewer: Account | None) -> list[MissionScore]:
        return await self._store.read(stored.scores, viewer.id if viewer else None)


def award_stars(db: Transaction, finish: Finish) -> list[Award]:
    raider = raids.raider(db, finish.game)
    mission = raider and missions().get(raider.raid.mission or "")
    if not (raider and mission and finish.turns):
        return []
    if finish.outcomes[RAIDER] != "won":
        return [Award(RAIDER, "Only a win earns stars.")]
    achieved = mission.achieved(finish.last_views[RAIDER])
    stored.count_win(db, raider.account, MissionScore(mission, sum(achieved), finish.turns))
    words = [f"{'*' * sum(achieved)} Won in {finish.turns} turns."]
    for aim, is_achieved in zip(mission.aims[1:], achieved[1:], strict=True):
        words.append(f"{'Earned' if is_achieved else 'Missed'}: {aim.lower()}.")
    return [Award(RAIDER, " ".join(words))]
