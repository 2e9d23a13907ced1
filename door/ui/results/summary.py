"""A finished game in brief: both sides' life over time, and the moments that mattered."""

from collections import Counter
from collections.abc import Callable

from door.term.styles import Style
from door.ui.tables import table
from door.ui.toolkit.keytable import Reaction, key
from door.ui.toolkit.pages import Chooser
from door.ui.toolkit.panel import Row, line, paragraph, row, row_width
from door.ui.toolkit.screen import Window
from engine.story import Moment, Story
from engine.text import counted

_CHART_ROWS = 8
_AXIS_COLUMNS = 6
_MINE, _THEIRS, _BOTH = ("o", Style.MINE), ("x", Style.ENEMY), ("*", Style.PLAIN)


def chart(story: Story, columns: int, marked_turn: int) -> list[Row]:
    last, most = len(story.lives) - 1, max(*story.lives[0], 1)
    width = columns - _AXIS_COLUMNS - 1
    grid = [[(" ", Style.PLAIN)] * width for _ in range(_CHART_ROWS)]
    for col in range(width):
        lives = story.lives[round(col * last / (width - 1))]
        mine, theirs = (round((_CHART_ROWS - 1) * (1 - life / most)) for life in lives)
        grid[mine][col], grid[theirs][col] = (_BOTH, _BOTH) if mine == theirs else (_MINE, _THEIRS)
    labels = [str(min(most, 99999)), *[""] * (_CHART_ROWS - 2), "0"]
    mark = round(marked_turn * (width - 1) / (last or 1))
    axis = "-" * mark + "^" + "-" * (width - mark - 1)
    legend = _MINE, f" {story.names[0]} and ", _THEIRS, f" {story.names[1]}"
    return [
        row("Life of ", *legend)
        if row_width(row("Life of ", *legend)) <= columns
        else row(*legend),
        *(
            row((f"{label:>{_AXIS_COLUMNS - 1}}|", Style.DIM), *cells)
            for label, cells in zip(labels, grid, strict=True)
        ),
        line("+".rjust(_AXIS_COLUMNS) + axis, Style.DIM),
    ]


def losses(story: Story) -> str:
    def told(fallen: list[str]) -> str:
        """A letter is a man's own, and a word is the role of however many."""
        tally = Counter(fallen).items()
        parts = [
            who if len(who) == 1 else counted(n, who).replace("mans", "men") for who, n in tally
        ]
        return ", ".join(parts) or "nobody"

    sides = zip(story.names, story.fallen, strict=True)
    return "; ".join(f"{name} lost {told(fallen)}" for name, fallen in sides) + "."


class SummaryScreen(Chooser[Moment]):
    title = "Summary"
    about = (
        "The life of each side's men and goal, from the first turn to the last, and what happened."
    )
    when_empty = "Nobody was hurt."

    def __init__(
        self, window: Window, story: Story, replay_from: Callable[[int], Reaction]
    ) -> None:
        super().__init__(window)
        self._story, self._replay_from = story, replay_from
        self.fill(story.moments, table(("TURN", ""), story.moments))

    def body(self) -> list[Row]:
        rows = chart(self._story, self.columns, self.chosen.turn if self.chosen else 0)
        rows += paragraph(losses(self._story), self.columns)
        return rows + self.list_rows(self.room - len(rows), self.columns)

    @key("enter", help="replay the game from just before that", crib="replay from there")
    def replay(self) -> Reaction:
        return self._replay_from(self.chosen.turn if self.chosen else 0)
