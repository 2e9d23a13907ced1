import json

import pytest

from engine import read_record, state_after
from engine.editor import Editor
from engine.errors import NotAllowed, Unreadable
from engine.setups import Setup
from tests.samples import DATA, GAMES, STANDARD

EDITS = json.loads((DATA / "editor.json").read_text())


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case["name"])
def test_game(case):
    record = read_record(json.dumps(case["record"]))
    for expected in case["states"]:
        assert state_after(record, expected["turn"]) == expected


@pytest.mark.parametrize("case", EDITS, ids=range(len(EDITS)))
def test_editor(case):
    editor = Editor(Setup(STANDARD))
    for key in case["keys"]:
        try:
            editor.press(key)
        except (NotAllowed, Unreadable):
            assert editor.typed == ""
    assert editor.setup.rows == case["picture"]
    assert [editor.row, editor.col] == case["cursor"]
