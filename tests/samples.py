"""The armies, mazes and games that tests share."""

import json
from pathlib import Path

import mazes
from engine.objects import read_army
from engine.record import read_record
from engine.setups import read_picture

DATA = Path(__file__).parent / "data"
GAMES = json.loads((DATA / "games.json").read_text())
RECORDS = [read_record(json.dumps(case["record"])) for case in GAMES]

STANDARD = read_army(mazes.object_files()["standard"])
UNUSUAL = RECORDS[4].army
NICE_FILE = mazes.setup_files()["nice"]
NICE = read_picture(STANDARD, NICE_FILE.partition("\n")[2])[0]
