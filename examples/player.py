#!/usr/bin/env python3
"""A small WAR player: blasters dig towards the enemy's goal, and fighters take the best way there.

one game:      player.py OPPONENT SSH-ARGUMENTS...     such as: recruit -p 2222 war@localhost
an event:      player.py --event NAME[:CODE] SSH-ARGUMENTS...
in the arena:  wardoor arena "python3 player.py" recruit -o skirmish
"""

import heapq
import json
import subprocess
import sys
from collections.abc import Iterator
from random import Random

STEPS = {"h": (0, -1), "j": (1, 0), "k": (-1, 0), "l": (0, 1)}
BLASTING = {"wall": 4, "man": 12}  # what a route is charged for a cell that holds one, in steps
WALKING = {"wall": 999, "man": 4}


def distances(held: dict, charges: dict, aims: list) -> dict[tuple[int, int], int]:
    """The cost of the way from each cell to the nearest aim."""
    cost, queue = dict.fromkeys(aims, 0), [(0, aim) for aim in aims]
    while queue:
        so_far, (row, col) = heapq.heappop(queue)
        for down, right in STEPS.values():
            cell = row + down, col + right
            if 0 <= cell[0] < 24 and 0 <= cell[1] < 48 and cell not in cost:
                cost[cell] = so_far + charges.get(held.get(cell), 1)
                heapq.heappush(queue, (cost[cell], cell))
    return cost


def orders(view: dict, kinds: dict) -> list[str]:
    walls = {kind[look] for kind in kinds.values() if kind["wall"] for look in ("man", "shown")}
    cells = (((r, c), char) for r, line in enumerate(view["board"]) for c, char in enumerate(line))
    held = {cell: "wall" if char in walls else "man" for cell, char in cells if char != " "}
    looks = {kind["shown"] for kind in kinds.values() if kind["goal"]}
    goals = [(row, col) for row, col, shown in view["enemies"] if shown in looks]
    fog = [(r, c) for r in range(14, 24) for c in range(48) if view["explored"][r][c] == "0"]
    aims = goals or [cell for cell in fog if cell[0] > 21 and cell not in held] or fog or [(23, 0)]
    walk, dig = distances(held, WALKING, aims), distances(held, BLASTING, aims)
    wanted, dice = [], Random(view["turn"])
    for man in (man for man in view["men"] if kinds[man["man"]]["moves"]):
        row, col, fights = man["row"], man["col"], kinds[man["man"]]["fights"]
        cost = walk if fights else dig
        beside = {way: (row + down, col + right) for way, (down, right) in STEPS.items()}
        steps, best = min((cost[cell], way) for way, cell in beside.items() if cell in cost)
        if fights:
            program = "fa" + best.upper()
        elif held.get(beside[best]) == "man" or (goals and steps < 3):
            program = "ba" + dice.choice("hjkl")  # he cannot pass, so he makes room for a fighter
        else:
            program = f"b{best}{best.upper()}"
        if program != man["orders"]:
            wanted.append(man["man"] + program)
    return wanted


def play(messages, requests, opening: dict) -> Iterator[str]:
    """Send the opening request, play its game or those of its event, and yield each result."""

    def send(**request: object) -> None:
        print(json.dumps(request), file=requests, flush=True)

    is_playing, is_last = False, opening["type"] != "join"
    for message in map(json.loads, messages):
        kind = message["type"]
        if kind == "hello":
            send(**opening, id="opening")
        elif kind == "paired":
            send(type="setup")  # with no picture, the server generates a maze
        elif kind == "start":
            is_playing, kinds = True, {each["man"]: each for each in message["kinds"]}
        elif kind == "view" and message["turn"] % 2 == message["side"]:  # ours is next
            for order in orders(message, kinds):
                send(type="order", order=order)
            send(type="done", turn=message["turn"])
        elif kind == "end":
            is_playing = False
            yield f"Game {message['game']}: {message['result']}"
        elif kind == "event_over":
            yield message["text"]
        elif kind in ("declined", "bye") or (kind == "error" and "id" in message):
            sys.exit(message.get("message") or message["text"])
        is_last = is_last or kind == "event_over"
        if kind in ("end", "event_over") and is_last and not is_playing:
            return
    sys.exit("The server closed the connection.")


def main() -> None:
    match sys.argv[1:]:
        case [] if not sys.stdin.isatty():  # the arena has chosen the opponent and the army
            next(play(sys.stdin, sys.stdout, {"type": "challenge", "name": "anyone"}))
            return
        case ["--event", event, *ssh_arguments] if ssh_arguments:
            name, _, code = event.partition(":")
            opening = {"type": "join", "event": name, "code": code or None}
        case [opponent, *ssh_arguments] if ssh_arguments and not opponent.startswith("-"):
            opening = {"type": "challenge", "name": opponent, "army": "skirmish"}
        case _:
            sys.exit(__doc__)
    command, pipe = ["ssh", *ssh_arguments, "api"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as ssh:
        for result in play(ssh.stdout, ssh.stdin, opening):
            print(result, flush=True)
        ssh.communicate()


if __name__ == "__main__":
    main()
