#!/usr/bin/env python3
"""Checks a gridwit cave proof, by the rules in docs/proofs.md. It needs only Python's standard library.

    python3 check.py MAP PROOF    MAP is rows of the digits 0 to 4, perhaps below a title and a size
    python3 check.py PROOF        also prints the map that the proof is about

Exit code 0: it prints what is proven. 1: the proof is wrong, or for another map. 2: it is no proof file.
"""

import heapq
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import inf
from pathlib import Path
from typing import Any, TypeVar

# A cell is the complex number row + column * i, so that a step is an addition and cannot wrap round an edge.
Cell = complex
STEPS = {"u": -1 + 0j, "l": -1j, "d": 1 + 0j, "r": 1j}
# An allowance of any number of pushes. It is below `inf`, which is "never", and stays the same when 1 is taken off.
ANY = 1e300
T = TypeVar("T")


class Wrong(Exception):
    pass


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Wrong(fault)


def number(value: Any, default: float | None = None) -> Any:
    if value is None and default is not None:
        return default
    if type(value) is not int or not 0 <= value < 2**32:
        raise TypeError(f"{value!r} is no whole number below 2^32")
    return value


def item(items: list[T], index: Any) -> T:
    require(number(index) < len(items), f"item {index} is missing")
    return items[int(index)]


def closure(firsts: Iterable[Cell], onward: Callable[[Cell], Iterable[Cell]]) -> set[Cell]:
    found, stack = set(), list(firsts)
    while stack:
        if (cell := stack.pop()) not in found:
            found.add(cell)
            stack.extend(onward(cell))
    return found


class Map:
    def __init__(self, rows: list[str]) -> None:
        require(rows and all(re.fullmatch("[0-4]+", row) and len(row) == len(rows[0]) for row in rows), "a bad map")
        self.tiles = {complex(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
        self.in_order = list(self.tiles)
        self.open = {cell for cell, tile in self.tiles.items() if tile != "1"}
        starts, treasures, rocks = ([cell for cell in self.open if self.tiles[cell] == tile] for tile in "234")
        require(len(starts) == len(treasures) == 1, "a map needs one explorer and one treasure")
        self.start, self.treasure, self.rocks = starts[0], treasures[0], frozenset(rocks)

    def cell(self, index: Any) -> Cell:
        require(item(self.in_order, index) in self.open, f"cell {index} is a wall")
        return item(self.in_order, index)

    def runs(self, runs: list[list[int]]) -> set[Cell]:
        cells = [self.cell(first + k) for first, length in runs for k in range(number(length))]
        indices = [number(first) + k for first, length in runs for k in range(length)]
        require(indices == sorted(set(indices)) and all(length for _, length in runs), "runs are empty or out of order")
        return set(cells)

    def neighbours(self, cell: Cell) -> set[Cell]:
        return {cell + step for step in STEPS.values()} & self.open

    def pushes(self, rock: Cell) -> Iterator[tuple[Cell, Cell]]:
        """Where the explorer stands and where the rock lands, for each push that the walls and the treasure allow."""
        for step in STEPS.values():
            if rock - step in self.open and rock + step in self.open and self.treasure not in (rock, rock + step):
                yield rock - step, rock + step

    def replay(self, plan: str) -> int:
        at, rocks = self.start, set(self.rocks)
        for letter in plan:
            require(letter in "uldrULDR", "the plan has a stray letter")
            step = STEPS[letter.lower()]
            at += step
            require(at in self.open and (at in rocks) == letter.isupper(), "the plan is illegal")
            if at in rocks:
                require((at - step, at + step) in self.pushes(at) and at + step not in rocks, "the plan is illegal")
                rocks ^= {at, at + step}
        require(at == self.treasure, "the plan does not end on the treasure")
        return sum(map(str.isupper, plan))

    def bound(self, rocks: frozenset[Cell], start: Cell) -> dict[Cell, float]:
        """The first-entry bound of each open cell. A chain's link is the cell entered, the step, and if it pushes."""
        need = dict.fromkeys(self.open, inf)
        taken, wished, known = [(start, 0j, False)], [], set()
        for pushes in count():
            while taken:
                cell, last, was_push = taken.pop()
                need[cell] = min(need[cell], pushes)
                for into in self.neighbours(cell) - {cell - last}:
                    step = into - cell
                    link = (into, step, into in rocks or (was_push and step == last))
                    if link not in known and not link[2]:
                        taken.append(link)
                    elif link not in known and (cell, into + step) in self.pushes(into):
                        wished.append(link)
                    known.add(link)
            taken = [link for link in wished if link[0] + link[1] not in rocks or need[link[0] + link[1]] <= pushes]
            wished = list(set(wished) - set(taken))
            if not taken:
                break
        return need


def check_lessons(cave: Map, proof: Any, too_few: float) -> None:
    need, zones = cave.bound(cave.rocks, cave.start), [cave.runs(zone) for zone in proof["zones"]]
    lessons = [
        (
            number(lesson.get("within"), ANY),
            set(map(cave.cell, lesson["free"])),
            cave.open if lesson.get("zone") is None else item(zones, lesson["zone"]),
        )
        for lesson in proof["lessons"]
    ]

    def covered(free: set[Cell], at: Cell, within: float, by: list[tuple[float, set[Cell], set[Cell]]]) -> bool:
        too_early = any(need[cell] > within for cell in free & cave.rocks | {at})
        return too_early or any(most >= within and cells <= free and at in zone for most, cells, zone in by)

    for (within, free, zone), given in zip(lessons, proof["lessons"], strict=True):
        leans_on = [item(lessons, index) for index in given["leans_on"]]
        require(cave.start not in zone or free & cave.rocks, "a lesson is false at the start")
        for into in free if zone is cave.open else zone:
            for before in cave.neighbours(into) - zone:
                require(covered(free | {before, into}, before, within, leans_on), "nothing covers a walk")
            for before, landing in cave.pushes(into):
                if within > 0 and landing not in free and (into in free or before not in zone):
                    earlier = free - {into} | {before, landing}
                    require(covered(earlier, before, within - 1, leans_on), "nothing covers a push")
    require(covered({cave.treasure}, cave.treasure, too_few, lessons[:1]), "nothing covers the treasure")


def check_barriers(cave: Map, proof: Any, too_few: float) -> None:
    def read(given: Any) -> tuple[float, frozenset[Cell], set[Cell]]:
        rocks, inside = frozenset(map(cave.cell, given["rocks"])), cave.cell(given["inside"])
        zone = closure([inside], lambda cell: cave.neighbours(cell) - rocks)
        require(inside not in rocks and cave.treasure not in zone | rocks, "a barrier holds the treasure, or no zone")
        return number(given.get("within"), ANY), rocks, zone

    def covered(rocks: frozenset[Cell], at: Cell, within: float, indices: list[int]) -> bool:
        by = (item(barriers, index) for index in indices)
        return any(most >= within and its_rocks <= rocks and at in zone for most, its_rocks, zone in by)

    barriers = list(map(read, proof))
    for (within, rocks, zone), given in zip(barriers, proof, strict=True):
        if given.get("leads_to") is None:
            require(cave.bound(rocks, cave.cell(given["inside"]))[cave.treasure] > within, "the bound is too low")
            continue
        for rock in rocks:
            for before, landing in cave.pushes(rock):
                if within > 0 and before in zone and landing not in rocks:
                    require(
                        covered(rocks ^ {rock, landing}, rock, within - 1, given["leads_to"]), "a push gets through"
                    )
    require(covered(cave.rocks, cave.start, too_few, [0]), "nothing covers the start")


def check_visits(cave: Map, room: set[Cell], arrival: dict[Cell, float]) -> None:
    """`arrival` is that of each of the room's doors. The explorer is None between visits."""
    tie, seen = count(), set()
    due: list[tuple[float, int, frozenset[Cell], Cell | None]] = []

    def add(pushes: float, rocks: frozenset[Cell], at: Cell | None) -> None:
        if pushes < max(arrival.values()):
            heapq.heappush(due, (pushes, next(tie), rocks, at))

    def walks(at: Cell, rocks: frozenset[Cell]) -> set[Cell]:
        return closure(
            [at], lambda cell: cave.neighbours(cell) - rocks if cell in room else cave.neighbours(cell) & room - rocks
        )

    add(0, cave.rocks & room, cave.start if cave.start in room else None)
    while due:
        pushes, _, rocks, at = heapq.heappop(due)
        reach = frozenset(() if at is None else walks(at, rocks))
        if (rocks, reach) in seen:
            continue
        seen.add((rocks, reach))
        for door, time in arrival.items():
            if at is None:
                add(max(pushes, time), rocks, door)
            elif door in reach:
                require(pushes >= time, "a room leads into a hall too early")
                add(pushes, rocks, None)
        for rock in rocks:
            for before, landing in cave.pushes(rock):
                if before in reach and landing not in rocks:
                    add(pushes + 1, (rocks ^ {rock, landing}) & room, rock)


def check_crossing(cave: Map, room: set[Cell], near: set[Cell], far: set[Cell], part: Map, crossing: Any) -> None:
    """`near` and `far` are the doors of its two ends. There are no near ones if the start is in the room."""
    down, right, origin = (
        complex(*crossing["down"]),
        complex(*crossing["right"]),
        item(cave.in_order, crossing["origin"]),
    )
    require(down in STEPS.values() and right in (down * 1j, down * -1j), "a part is bent")
    place = {cell: origin + cell.real * down + cell.imag * right for cell in part.tiles}
    require(all(cell in cave.tiles for cell in place.values()), "a part does not lie on the map")
    tracks = closure(cave.rocks & room, lambda rock: (landing for _, landing in cave.pushes(rock)))
    require(tracks <= room, "a rock can leave a room")
    require(room <= {place[cell] for cell in part.open - {part.treasure}}, "a part has a wall in its room")
    require({place[rock] for rock in part.rocks} <= cave.rocks & room, "a part has a rock that its room lacks")
    outside = {cell for cell in part.open if place[cell] not in room}

    def joined(end: Cell, doors: set[Cell]) -> bool:
        return end in outside and doors <= {place[c] for c in closure([end], lambda c: part.neighbours(c) & outside)}

    require(joined(part.start, near) if near else place[part.start] == cave.start, "a part starts elsewhere")
    require(joined(part.treasure, far), "a part ends elsewhere")


def check_rooms(cave: Map, proof: Any, too_few: float) -> None:
    in_rooms = cave.runs(proof["cells"])
    require(cave.rocks <= in_rooms, "a rock starts in a hall")
    regions: list[set[Cell]] = []
    region_of: dict[Cell, int] = {}
    for first in cave.open:
        if first not in region_of:
            regions.append(
                closure([first], lambda a: (b for b in cave.neighbours(a) if (a in in_rooms) == (b in in_rooms)))
            )
            region_of |= dict.fromkeys(regions[-1], len(regions) - 1)
    times = {region_of[cave.cell(one["hall"])]: number(one.get("pushes"), inf) for one in proof["arrivals"]}
    require(
        len(times) == len(proof["arrivals"]) and not any(regions[hall] & in_rooms for hall in times), "a bad arrival"
    )
    parts = [(Map(part["map"]), number(part.get("needs"), inf)) for part in proof["parts"]]
    for (part, needs), given in zip(parts, proof["parts"], strict=True):
        require("rooms" not in given["argument"], "a part has rooms of its own")
        confirm(part, given["argument"], needs)
    crossings = {region_of[cave.cell(crossing["room"])]: crossing for crossing in proof["crossings"]}
    for index, room in enumerate(regions):
        doors = {door for cell in room & in_rooms for door in cave.neighbours(cell) - room}
        ends = [(times.get(hall, 0), doors & regions[hall]) for hall in {region_of[door] for door in doors}]
        ends = sorted(ends + [(0, set())] * (cave.start in room & in_rooms), key=lambda end: end[0])
        if len({time for time, _ in ends}) <= 1:
            continue
        if len(ends) == 2 and index in crossings:
            ((early, near), (late, far)), (part, needs) = ends, item(parts, crossings[index]["part"])
            require(early + needs >= late, "a part needs too few pushes")
            check_crossing(cave, room, near, far, part, crossings[index])
        else:
            check_visits(cave, room, {door: time for time, its_doors in ends for door in its_doors})
    require(times.get(region_of[cave.start], 0) == 0, "the start's hall is reached at once")
    require(times.get(region_of[cave.treasure], 0) > too_few, "the arrival at the treasure is too early")


def confirm(cave: Map, argument: Any, needs: float) -> None:
    """Checks that no plan has fewer pushes than `needs`."""
    ((rule, proof),) = argument.items()
    check = {"lessons": check_lessons, "barriers": check_barriers, "rooms": check_rooms}[rule]
    if needs > 0:
        check(cave, proof, min(needs - 1, ANY))


def proven(document: Any) -> str:
    """What a proof shows about its own map."""
    if (document["format"], number(document["version"])) != ("gridwit cave proof", 1):
        raise ValueError("another format or version")
    cave, claim = Map(document["map"]), document["claim"]
    if claim == "impossible":
        needs, answer = inf, "X"
    elif list(claim) == ["at_least"]:
        needs, answer = number(claim["at_least"]), f"at least {claim['at_least']}"
    else:
        needs, answer = number(claim["minimum"]["pushes"]), str(claim["minimum"]["pushes"])
        require(cave.replay(claim["minimum"]["plan"]) == needs, "the plan takes another number of pushes")
    confirm(cave, document["argument"], needs)
    return answer


def main(paths: list[str]) -> int:
    if len(paths) not in (1, 2):
        print(__doc__, file=sys.stderr)
        return 2
    try:
        document = json.loads(Path(paths[-1]).read_bytes())
        answer, rows = proven(document), document["map"]
        if len(paths) == 2:
            lines = map(str.strip, Path(paths[0]).read_text("utf-8-sig").splitlines())
            given = [line for line in lines if line and not line.startswith((";", "Title:"))]
            size = f"{len(rows)} {len(rows[0])}"
            require(given in (rows, [size, *rows]), "it is for another map, or the map is not plain rows of digits")
    except Wrong as fault:
        print(f"the proof is wrong: {fault}", file=sys.stderr)
        return 1
    except (OSError, ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError) as error:
        print(f"no proof can be read: {error!r}", file=sys.stderr)
        return 2
    print(*(rows if len(paths) == 1 else []), answer, sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
