"""A learner's solution of problem 13460 with a typical mistake, for `slide hunt` to find."""

import sys
from collections import deque

grid = sys.stdin.read().split()[2:]
cells = {complex(x, y): cell for y, row in enumerate(grid) for x, cell in enumerate(row)}
start = tuple(next(at for at in cells if cells[at] == marble) for marble in "RB")


def roll(at, way):
    while cells[at] != "O" and cells[at + way] != "#":
        at += way
    return at


def fewest_tilts():
    queue, seen = deque([(start, 1)]), {start}
    while queue:
        (red, blue), tilts = queue.popleft()
        for way in (1, -1, 1j, -1j) if tilts <= 10 else ():
            new_red, new_blue = roll(red, way), roll(blue, way)
            if cells[new_red] == "O":  # The mistake: blue may fall in the same tilt.
                return tilts
            if new_red == new_blue and abs(new_red - red) > abs(new_blue - blue):
                new_red -= way
            elif new_red == new_blue:
                new_blue -= way
            if cells[new_blue] != "O" and (new_red, new_blue) not in seen:
                seen.add((new_red, new_blue))
                queue.append(((new_red, new_blue), tilts + 1))
    return -1


print(fewest_tilts())
