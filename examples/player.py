#!/usr/bin/env python3
"""A small WAR player: blasters dig towards the enemy's goal, and fighters follow.

usage: player.py OPPONENT [SSH ARGUMENTS...]     such as: player.py recruit -p 2222 war@localhost
"""

import heapq
import json
import subprocess
import sys

STEPS = {"h": (0, -1), "j": (1, 0), "k": (-1, 0), "l": (0, 1)}
WALLS, BLASTERS = "*.+", "YZ"
WALL_COST = 4  # in steps: a wall of the skirmish army takes about three blasts


def distances(board: list[str], goal: tuple[int, int]) -> dict[tuple[int, int], int]:
    """The cost of the way from each cell to the goal."""
    cost, queue = {goal: 0}, [(0, goal)]
    while queue:
        so_far, (row, col) = heapq.heappop(queue)
        for down, right in STEPS.values():
            r, c = row + down, col + right
            if 0 <= r < 24 and 0 <= c < 48 and (r, c) not in cost and board[r][c] != "#":
                cost[r, c] = so_far + (WALL_COST if board[r][c] in WALLS else 1)
                heapq.heappush(queue, (cost[r, c], (r, c)))
    return cost


def orders(view: dict) -> list[str]:
    # The skirmish army's goal can be seen from the start.
    goal = next(((row, col) for row, col, shown in view["enemies"] if shown == "#"), (23, 24))
    cost, wanted = distances(view["board"], goal), []
    for man in view["men"]:
        row, col = man["row"], man["col"]
        beside = {way: (row + down, col + right) for way, (down, right) in STEPS.items()}
        ways = sorted((cost[cell], way) for way, cell in beside.items() if cell in cost)
        if man["man"] == "#" or not ways:
            continue
        best = ways[0][1]
        if man["man"] not in BLASTERS:
            program = f"fa{best}"
        elif ways[0][0] > 0:
            program = f"b{best}{best}"
        else:
            program = "ba" + "".join(way for _, way in ways[1:])  # make room at the goal
        if program != man["orders"]:
            wanted.append(man["man"] + program)
    return wanted


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    command = ["ssh", *sys.argv[2:], "api"]
    ssh = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(**message: object) -> None:
        print(json.dumps(message), file=ssh.stdin, flush=True)

    side = 0
    for line in ssh.stdout:
        message = json.loads(line)
        if message["type"] == "hello":
            send(type="challenge", name=sys.argv[1], army="skirmish", id="challenge")
        elif message["type"] == "paired":
            send(type="setup")  # with no picture, the server generates a maze
        elif message["type"] == "start":
            side = message["side"]
        elif message["type"] == "view" and message["turn"] % 2 == side:  # ours comes next
            for order in orders(message):
                send(type="order", order=order)
        elif message["type"] == "end":
            print(f"Game {message['game']}: {message['result']}")
            ssh.communicate()
            return
        elif message["type"] == "declined" or (message["type"] == "error" and "id" in message):
            sys.exit(message.get("message") or message["text"])
    sys.exit("The server closed the connection.")


if __name__ == "__main__":
    main()
