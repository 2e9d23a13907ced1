"""What a raid's result does to the tables. It hears of each through the matches' result hook."""

from itertools import chain

from door.model import shipped
from door.model.forts import medal
from door.model.games import Award, Finish
from door.model.mail import MailKind
from door.store import known_mazes, mail, raids
from door.store.database import Transaction
from door.store.raids import Raider, Target
from engine.raids.outline import is_among, outline
from engine.raids.trail import RAIDER
from engine.text import counted


def count_raid(db: Transaction, finish: Finish) -> list[Award]:
    raider = raids.raider(db, finish.game)
    if raider and raider.raid.fort and raider.raid.is_first:
        raids.end_first(db, raider.raid.fort, raider.account, finish.game)
    if raider is None or raider.raid.mission or not finish.turns:
        return []
    turns = finish.turns if finish.outcomes[RAIDER] == "won" else None
    words = [f"Cleared in {turns} turns."] if turns else []
    if (fort := raider.raid.fort) and (target := raids.target(db, fort)):
        words += _count_at_fort(db, finish, raider, fort, target, turns)
    return [Award(RAIDER, " ".join(words))] if words else []


def _count_at_fort(
    db: Transaction, finish: Finish, raider: Raider, fort: int, target: Target, turns: int | None
) -> list[str]:
    me, game, date = raider.account, finish.game, finish.date
    raids.log(db, fort, me, game, is_cleared=turns is not None)
    if target.author not in (None, me):
        assert target.author
        mail.add(
            db, target.author, MailKind.RAID, me, date, subject=target.name, game=game, turns=turns
        )
    words = []
    if turns and target.par:
        words.append(f"{medal(turns, target.par).capitalize()} medal; par is {target.par}.")
    if why := _why_not_counted(finish, raider, target):
        return [*words, why] if turns else []
    is_first = raider.raid.is_first and not (turns and _could_have_known(db, me, fort, target))
    if raider.is_guest:
        raids.keep_for_guest(db, fort, me, game, turns, is_first)
        return [*words, "Register, and it goes into the tables."] if turns else []
    record = raids.record(db, fort)
    streak = raids.count(db, fort, me, game, turns, is_first)
    if turns is None:
        return []
    if target.day is not None:
        return [*words, f"Your streak is {counted(streak, 'day')}."]
    if target.author and is_first != raider.raid.is_first:
        words.append("You knew this maze, so it was no blind attempt.")
    if record and turns >= record[1]:
        return [*words, f"The record is {record[1]}."]
    if record and record[0] != me:
        mail.add(db, record[0], MailKind.RECORD, me, date, subject=target.name, turns=turns)
    return [*words, "That is the record!"]


def _why_not_counted(finish: Finish, raider: Raider, target: Target) -> str:
    if target.author == raider.account:
        return "Your own fort does not count."
    if finish.had_program:
        return "A program's raid does not count."
    return "That was practice." if target.day is not None and not raider.raid.is_first else ""


def _could_have_known(db: Transaction, account: int, fort: int, target: Target) -> bool:
    """It is asked at the end, since a paused raid leaves time to scout a copy."""
    if target.day is not None:
        return False
    public = (outline(each.plan.picture) for each in shipped.forts().values())
    known = chain(public, known_mazes.outlines(db, account, but_fort=fort))
    return target.author is None or is_among(target.picture, known)
