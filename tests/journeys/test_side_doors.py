import json
import subprocess
import sys
from pathlib import Path

from tests.support.real import PATIENCE, WARDOOR

EXAMPLE = Path(__file__).parents[2] / "examples" / "player.py"


def test_each_side_game_is_played_to_its_end_and_its_score_outlasts_a_restart(server):
    server.start().register("ada")
    worms, tetris = server.terminal("ada", "worms"), server.terminal("ada", "tetris 9")
    worms.expect("An arrow starts").type("y")
    tetris.expect("Next")
    tetris.until(lambda: tetris.type(" ").shows("Game over"))
    for game in (worms, tetris):
        game.expect("Your best yet!").type("q")
        assert game.finish() == 0
    server.stop()
    scores = json.loads(server.start().run(None, "scores --json").stdout)
    assert [(each["game"], each["name"]) for each in scores] == [
        ("worms", "ada"),
        ("tetris", "ada"),
    ]


def test_a_challenge_accepted_inside_tetris_starts_a_match(server):
    server.start().register("ada", "bob")
    ada = server.terminal("ada", "tetris").expect("Next")
    bob = server.terminal("bob", "war -s nice ada").expect("Waiting for ada").type("sy\r")
    ada.expect("bob challenges you").expect("Paused").type("\x07")
    ada.expect("bob is ready").type("gsy\r").expect("MEN/LIFE")
    assert bob.expect("MEN/LIFE").shows("bob v ada")


def test_the_go_code_is_the_same_over_ssh_and_on_the_host(server):
    board = server.start().run(None, "go decode", b"0" * 200).stdout.replace(b" . ", b" X ", 1)
    saved = b"".join(b"   " + line + b" \r\n" for line in board.splitlines())
    code = server.run(None, "go encode", saved).stdout
    local = subprocess.run([*WARDOOR, "go", "decode"], input=code, capture_output=True, check=True)
    assert (len(code), local.stdout) == (200, board)


def test_the_example_player_finishes_a_game_against_recruit(server):
    server.start("--turn-seconds", 0.01, "--limit-orders", 1000, "--limit-keys", 1000)
    command = [sys.executable, EXAMPLE, "recruit", *server.ssh(None)[1:]]
    played = subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert played.stdout in ("Game 1: won\n", "Game 1: lost\n", "Game 1: draw\n"), played.stderr


def test_two_example_players_join_an_event_finish_a_game_and_leave_when_it_ends(
    server, monkeypatch
):
    monkeypatch.setattr("tests.support.real.PATIENCE", 3 * PATIENCE)
    # With shorter turns both fall behind on a busy machine, and their stale orders win nothing.
    server.start("--turn-seconds", 0.05, "--limit-orders", 1000, "--limit-keys", 1000)
    server.register("ada")
    assert server.run("ada", "event new club --programs --code sesame").returncode == 0

    def join(event):
        return server.spawn([sys.executable, EXAMPLE, "--event", event, *server.ssh(None)[1:]])

    assert join("club").expect("code").finish() == 1
    players = [join("club:sesame") for _ in range(2)]
    for player in players:
        player.expect("Game 1: ")
    assert sorted(player.shows("Game 1: won") for player in players) == [False, True]
    assert server.run("ada", "event end club").returncode == 0
    assert [player.expect("club is over").finish() for player in players] == [0, 0]
