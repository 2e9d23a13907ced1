"""The play screen's crib and help. They are in the panel, as nothing may cover the board."""

from collections.abc import Iterable

from door.term.styles import Style
from door.ui.toolkit.keytable import Binding, help_rows
from door.ui.toolkit.panel import Row, padded, paragraph, row

_GROUPS = (("*", "all"), ("!", "fighters"))
_TASKS = (("g", "go"), ("p", "post"), ("d", "defend"), ("x", "explore"), ("e", "escort"))
TASK_KEYS = _GROUPS + _TASKS
_TYPED = (("a3l", "3 right"), ("aJ", "run down"), ("afaJ", "fight on"), ("ybjJ", "blast"))
_TASKS_HELP = (
    ("ag", "A goes to a place: arrows, Tab or Shift-Tab choose it"),
    ("!p", "all fighters hold a place, such as a gap"),
    ("ad", "A defends your goal"),
    ("ax", "A seeks their goal"),
    ("aey", "A escorts Y"),
    ("a,bx", "A and B both"),
    ("*d", "all who can move"),
    ("!g", "all who can fight"),
    ("Flee", "send a man to an empty place"),
    ("Mouse", "click a man (Ctrl adds one) or drag over some, then a place or an enemy"),
)
_TOUCH_HELP = (
    ("Who", "tap a man, drag over some, or tap all"),
    ("Where", "then tap a place, an enemy or their goal"),
    ("explore", "they seek their goal"),
    ("post", "they hold the place that you tap next"),
    ("defend", "they guard your goal"),
    ("escort", "they guard the man whom you tap next"),
    ("Zoom", "or pinch; two fingers move the board"),
    ("1 2 3 4", "enemies; the standard 4 is a blaster"),
)
_ORDERS_HELP = (
    ("hjkl", "a step left, down, up, right; 3l is three"),
    ("HJKL", "go on for ever"),
    ("fa", "fight anyone beside him; fj only down"),
    ("bj", "blast the wall below"),
    ("aJL", "down, else right"),
    ("afaJ", "fight, else go down. Without fa, he runs past enemies"),
    ("ybjJ", "blast through, even your own walls"),
    ("a", "stand and fight"),
)


def crib(is_typed: bool, may_run_fast: bool) -> tuple[tuple[str, str], ...]:
    keys = [("Tab", "fast" if may_run_fast else ""), ("^C", "menu")]
    return *(_TYPED if is_typed else TASK_KEYS), *keys


def short_crib(may_run_fast: bool) -> tuple[tuple[str, str], ...]:
    """What a phone has room for, to be tapped."""
    return (
        ("*", "all"),
        ("d", "defend"),
        *([("Tab", "fast")] if may_run_fast else []),
        ("^C", "menu"),
    )


def help_page(
    number: int,
    is_typed: bool,
    is_touch: bool,
    bindings: Iterable[Binding],
    columns: int,
    height: int,
) -> list[Row] | None:
    """None after the last."""
    sections = [
        paragraph("Type who, then a task, then Enter.", columns) + help_rows(_TASKS_HELP, columns),
        paragraph("Type a man's letter, his commands, then Enter.", columns)
        + help_rows(_ORDERS_HELP, columns),
        help_rows(((each.label, each.help) for each in bindings), columns),
    ]
    if is_typed:
        sections = sections[1:]
    elif is_touch:
        sections = [help_rows(_TOUCH_HELP, columns), sections[1]]
    pages = [rows[at : at + height] for rows in sections for at in range(0, len(rows), height)]
    if number >= len(pages):
        return None
    title = f"Help {number + 1}/{len(pages)}: ", Style.ACCENT
    head = row(title, ("?", Style.KEY), " more, ", ("Esc", Style.KEY), " close")
    return [head, *padded(pages[number], height)]
