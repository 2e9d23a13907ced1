"""The choices of how to play that can be switched in the midst of it, as a menu's options."""

from door.ui.toolkit.prompts import Option
from door.ui.visitor import Visitor

# By the name of each in `Preferences`: its key, and what to call switching it on and off.
PREFERENCES = {
    "mouse": ("m", "switch the mouse on", "switch the mouse off"),
    "fast_clock": ("s", "let the clock speed up", "stop the clock speeding up"),
    "table_of_1985": ("v", "view it as in 1985", "view it as today"),
}


def preference_option(me: Visitor, name: str) -> Option:
    chosen, (key, *texts) = me.account.preferences, PREFERENCES[name]

    async def switch() -> None:
        saving = me.prefer(**{name: not getattr(chosen, name)})
        me.window.redraw()
        await saving

    return Option(key, texts[getattr(chosen, name)], switch)
