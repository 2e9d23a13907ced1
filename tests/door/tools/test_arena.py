"""`wardoor arena`, from its command line."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections import Counter
from functools import partial

import pytest

from door.base.errors import Refused
from door.cli import main
from door.tools.arena.command import report
from door.tools.arena.score import SeriesScore
from engine import read_record, state_after
from tests.support.arena import example, score
from tests.support.real import PATIENCE, WARDOOR, wait_for

# A program that keeps what it hears in a file, and does as a test says with each view of its own.
PROGRAM = """
import json, os, sys, time
log = open(sys.argv[1], "w", buffering=1)
def send(**request):
    print(json.dumps(request), flush=True)
for line in sys.stdin:
    log.write(line)
    message = json.loads(line)
    if message["type"] == "paired":
        {paired}
    elif message["type"] == "view" and message["turn"] % 2 == message["side"]:
        turn = message["turn"]
        if turn >= 8:
            send(type="resign")
        {view}
"""
DONE = 'send(type="done", turn=turn)'


@pytest.fixture
def arena(capsys):
    def run(*words, games=1):
        main(["arena", *map(str, words), "--games", str(games), "-o", "skirmish", "--json"])
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def program(tmp_path):
    def write(view=DONE, paired='send(type="setup")'):
        (tmp_path / "program.py").write_text(PROGRAM.format(view=view, paired=paired))
        return shlex.join([sys.executable, str(tmp_path / "program.py"), str(tmp_path / "log")])

    return write


@pytest.fixture
def heard(tmp_path):
    def of_type(*kinds):
        messages = map(json.loads, (tmp_path / "log").read_text().splitlines())
        return [message for message in messages if message["type"] in kinds]

    return of_type


def records(folder):
    return [json.loads(path.read_text()) for path in sorted(folder.iterdir())]


def test_json_has_the_score_and_the_first_players_rate(arena):
    assert arena("standing", "general", games=2) == {
        "wins": [0, 2],
        "draws": 0,
        "rate": 0,
        "interval": [0, 0.6576],
        "forfeits": [],
    }


def test_the_interval_is_wilsons_and_a_draw_is_no_win():
    score = SeriesScore(Counter({0: 81, 1: 100, "draw": 82}))
    assert score.interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_terminal_gets_a_table_and_a_progress_bar_that_is_wiped(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["arena", "general", "standing", "--games", "2", "-o", "skirmish"])
    out, err = capsys.readouterr()
    assert out.splitlines() == [
        "general      2  100%",
        "standing     0    0%",
        "drawn        0    0%",
        "general wins 100% (95% interval: 34% to 100%)",
    ]
    assert err.endswith("] 2/2\r\x1b[K")


def test_a_seed_repeats_a_programs_games_and_the_records_replay(arena, tmp_path):
    player = example("player.py")
    for folder, seed in (("other", 4), ("again", 3), ("one", 3)):
        printed = arena(player, "general", "--seed", seed, "--records", tmp_path / folder)
    (one,), again, other = (records(tmp_path / name) for name in ("one", "again", "other"))
    assert [one] == again != other
    assert {turn % 2 for turn, _ in one["orders"]} == {0, 1}
    assert state_after(read_record(json.dumps(one)), None)["result"] == printed["wins"].index(1)


def test_two_example_players_finish_their_games():
    assert score(example("player.py"), example("player.py"), 3, "skirmish")[2] == 0  # draws


def test_earlier_records_are_not_written_over(tmp_path):
    (tmp_path / "game-1.json").write_text("mine")
    with pytest.raises(Refused, match="has records already"):
        report(iter([]), 1, [], tmp_path, as_json=False)
    assert (tmp_path / "game-1.json").read_text() == "mine"


def test_the_players_swap_sides_and_the_second_brings_each_maze_twice(arena, tmp_path):
    (tmp_path / "mine.war").write_text('"one"\n#ABCYZ\n"two"\nZYCBA#\n')
    arena(
        "general", "standing", "--maze", tmp_path / "mine.war", "--records", tmp_path / "r", games=4
    )
    kept = records(tmp_path / "r")
    sides = [record["players"].index("standing") for record in kept]
    assert sides == [1, 0, 1, 0]
    pictures = [record["setups"][side].strip() for record, side in zip(kept, sides, strict=True)]
    assert pictures == ["#ABCYZ", "#ABCYZ", "ZYCBA#", "ZYCBA#"]


def test_a_program_hears_a_game_as_over_ssh(arena, program, heard):
    arena(program(), "standing")
    told = heard("hello", "paired", "start", "view", "status", "end")
    kinds = ["hello", "paired", "start", "view", "status", *["view"] * 8, "end"]
    assert [message["type"] for message in told] == kinds
    assert (told[0]["keys_a_second"], told[2]["army"]) == (5, "skirmish")
    assert (told[-1]["result"], told[-1]["how"]) == ("lost", "resigned")


@pytest.mark.parametrize(("flags", "taken"), [((), 8), (("--keys", 10), 16), (("--keys", 0), 40)])
def test_a_program_is_held_to_the_generals_typing(arena, program, heard, flags, taken):
    ten_orders = 'turn < 8 and [send(type="order", order="afaJ") for _ in range(10)]'
    arena(program(f"{ten_orders}; {DONE}"), "standing", *flags)
    assert sum(answer["request"] == "order" for answer in heard("ok")) == taken
    assert all("too fast" in error["message"] for error in heard("error"))


def test_a_task_is_carried_out_and_an_illegal_order_is_only_an_error(arena, program, heard):
    orders = 'send(type="order", order="ag", row=12, col=0, why=1); send(type="order", order="q")'
    arena(program(f"if turn == 0: {orders}\n        {DONE}"), "standing")
    first, *_, last = (view["men"][0] for view in heard("view"))
    assert abs(last["row"] - first["row"]) + abs(last["col"] - first["col"]) == 4
    assert {"type": "ok", "request": "order", "ignored": ["why"]} in heard("ok")
    assert [error["message"] for error in heard("error")] == ["you have no man 'q'"]


def test_a_program_that_never_says_done_is_waited_for_until_it_is_silent(arena, program, tmp_path):
    silent = program('send(type="order", order="aj")')
    assert not arena(silent, "standing", "--timeout", 3, "--records", tmp_path / "r")["forfeits"]
    assert records(tmp_path / "r")[0]["orders"] == [[turn, "Aj"] for turn in (1, 3, 5, 7)]


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("os.kill(os.getpid(), 9)", "was killed by signal 9"),
        (f"turn and time.sleep(60); {DONE}", "sent no done in 2 s"),
        ("time.sleep(60)", "sent no done in 2 s"),
        ('print("thinking\\x1b", flush=True)', "printed 'thinking"),
        ('send(type="charge")', '"type" must be one of'),
        ('sys.stdout.write("x" * 10**6)', "at most 16,384 bytes"),
        ('[send(type="talk", text="") for _ in range(600)]', "sent 500 lines and no done"),
    ],
)
def test_a_program_that_breaks_down_loses_with_the_reason(arena, program, tmp_path, view, reason):
    score = arena("standing", program(view), "--timeout", 2, "--records", tmp_path / "r")
    (forfeit,), (record,) = score["forfeits"], records(tmp_path / "r")
    assert (score["wins"], forfeit["game"], forfeit["player"]) == ([1, 0], 1, 1)
    assert reason in forfeit["reason"]
    assert "\x1b" not in forfeit["reason"]
    assert record["ending"] == {"result": 0, "how": "forfeited", "reason": forfeit["reason"]}


def test_a_refused_setup_is_the_reason_for_the_loss_that_follows(arena, program):
    score = arena(program(paired='send(type="setup", picture="A")'), "standing", "--timeout", 2)
    assert "sent no setup in 2 s; its last error was: the setup still lacks B" in str(score)


@pytest.mark.parametrize("how", ["", 'end="", flush=True'], ids=["unflushed", "unended"])
def test_a_program_whose_line_never_comes_gets_a_hint(arena, program, monkeypatch, how):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    silent = program(paired=f'print(json.dumps(dict(type="setup")), {how})')
    (forfeit,) = arena(silent, "standing", "--timeout", 0.3)["forfeits"]
    assert forfeit["reason"].endswith("does it end each line, and flush its output?")


@pytest.mark.parametrize("signals", [[signal.SIGHUP], [signal.SIGTERM, signal.SIGTERM]], ids=str)
def test_signals_to_the_arena_end_both_programs(tmp_path, signals):
    pids, deaf = tmp_path / "pids", tmp_path / "deaf.sh"
    deaf.write_text(f"""echo $$ >> {pids}; echo '{{"type": "setup"}}'
        cat > /dev/null; touch {tmp_path}/leaving; exec sleep {PATIENCE}""")
    pids.touch()
    heed_hang_ups = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # even under nohup
    command = [*WARDOOR, "arena", f"sh {deaf}", f"sh {deaf}"]
    with subprocess.Popen(command, preexec_fn=heed_hang_ups) as process:
        wait_for(lambda: len(pids.read_text().split()) == 2)
        for each in signals:
            process.send_signal(each)
            wait_for((tmp_path / "leaving").exists)
    assert process.returncode == 128 + signals[0]
    for pid in pids.read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def test_a_signal_while_a_program_is_being_started_ends_it_too(monkeypatch):
    def start_and_signal(*command, **how):
        started.append(start(*command, **how))
        signal.raise_signal(signal.SIGTERM)
        return started[0]

    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", start_and_signal)
    with pytest.raises(SystemExit):
        main(["arena", f"sleep {PATIENCE}", "standing"])
    assert started[0].poll() == -signal.SIGKILL


def test_a_program_can_itself_be_signalled(arena, program):
    signalled = program(paired="os.kill(os.getpid(), 15); sys.exit(3)")
    (forfeit,) = arena(signalled, "standing")["forfeits"]
    assert forfeit["reason"] == "was killed by signal 15"


def test_a_program_that_may_not_be_killed_is_not_waited_for(arena, monkeypatch):
    def forbidden(group, number):
        groups.append(group)
        raise PermissionError

    groups = []
    monkeypatch.setattr(os, "killpg", forbidden)
    arena(f"sh -c 'echo nonsense; exec sleep {PATIENCE}'", "standing")
    os.kill(groups[0], signal.SIGKILL)  # which fails if it was waited for until it ended


def test_a_program_that_will_not_exit_is_ended(arena, tmp_path):
    arena(f"sh -c 'echo $$ > {tmp_path}/pid; echo nonsense; exec sleep 60'", "standing")
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (
            ["genral", "recruit"],
            "'genral' is not recruit, sergeant, general, standing or a command",
        ),
        (["", "recruit"], "or a command that can be run"),
        (["python 'x", "recruit"], "no closing quotation"),
        (["general", "standing", "--maze", "missing.war"], "cannot read missing.war"),
        (["general", "standing", "--maze", "nice", "-o", "siege"], '"nice" lacks'),
        (["general", "standing", "--records", os.devnull], f"cannot write {os.devnull}"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(words, why):
    with pytest.raises(SystemExit) as refusal:
        main(["arena", *words])
    assert why in str(refusal.value)
