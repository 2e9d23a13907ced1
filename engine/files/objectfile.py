"""Object files, with whatever mail and archives wrap them in."""

import re

from engine.errors import NotAllowed
from engine.objects import Army, read_army

MAX_LINES = 2000
MAX_LENGTH = 32_000

# Flags, what is shown, and at least two numbers: near enough to be meant as a kind.
_KIND_LINE = re.compile(
    r"^(X|>++|)[ \t]*+(?:[a-z]{1,9}|-)[ \t]+\S{1,3}(?:[ \t]+[-+]?[0-9]+){2,4}(?=\s|#|$)",
    re.MULTILINE,
)
# What is no title, and so must be a comment or a kind with a mistake in it.
_ATTEMPT = re.compile(r"#|[-bfgitvwx]+\s|[^\s:]++\s++\S{1,3}\s.*[0-9]\s++[-+]?[0-9]|$")


def is_object_file(text: str) -> bool:
    """A picture's rows cannot hold `"`, so a kind before any name line settles it."""
    start = text[:MAX_LENGTH]
    kind = _KIND_LINE.search(start)
    return kind is not None and not re.search(r'^X?[ \t]*+"', start[: kind.start()], re.MULTILINE)


def read_object_file(text: str) -> tuple[Army, list[str]]:
    """The army in decoded text, and notes on what was skipped. Errors give the file's lines."""
    if len(text) > MAX_LENGTH or text.count("\n") > MAX_LINES:
        limit = f"{MAX_LENGTH:,} characters and {MAX_LINES:,} lines"
        raise NotAllowed(f"an object file holds at most {limit}")
    first = _KIND_LINE.search(text)
    marker = first[1] if first else ""
    lines = [
        line[len(marker) :].strip() if line.startswith(marker) else "" for line in text.split("\n")
    ]
    above = range(text.count("\n", 0, first.start()) if first else 0)
    titles = [number for number in above if not _ATTEMPT.match(lines[number])]
    for number in titles:
        lines[number] = ""
    read_army("\n".join(lines))  # while the lines still have the file's numbers
    notes = [f"line {titles[0] + 1}: skipped the text above the first object"] if titles else []
    return read_army("\n".join(lines).strip() + "\n"), notes
