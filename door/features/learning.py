"""The tutorial and the manual."""

from door.features.feature import Feature
from door.services import Services
from door.ui.learning.help import ManualScreen
from door.ui.learning.tutorial import first_lesson
from door.ui.visitor import Link


def feature(use: Services) -> Feature:
    return Feature(
        screens={
            "tutorial": lambda me: first_lesson(me, use.matches.unrecorded),
            "manual": lambda me: ManualScreen(me.window),
        },
        links=[
            Link("tutorial", "MORE", "2", "Tutorial"),
            Link("manual help", "MORE", "0", "Manual"),
        ],
    )
