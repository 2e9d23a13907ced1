"""The tutorial and the manual."""

from collections.abc import AsyncIterator

from door.features.feature import Feature
from door.services import Services
from door.ui.learning.help import ManualScreen
from door.ui.learning.tutorial import first_lesson
from door.ui.visitor import Link, Suggestion, Urgency, Visitor


def feature(use: Services) -> Feature:
    return Feature(
        screens={
            "tutorial": lambda me: first_lesson(me, use.matches.unrecorded),
            "manual": lambda me: ManualScreen(me.window),
        },
        suggestions=[_tutorial],
        links=[
            Link("tutorial", "Tutorial", "learn the game by playing"),
            Link("manual help", "Manual", "the rules, keys and commands"),
        ],
    )


async def _tutorial(me: Visitor) -> AsyncIterator[Suggestion]:
    if not me.account.preferences.knows_tutorial:
        yield Suggestion(Urgency.IDEA, "New here? Learn the game in the tutorial", ("tutorial",))
