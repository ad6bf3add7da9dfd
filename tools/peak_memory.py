"""Prints the peak resident memory of the command against its memory limit, as a Markdown table.

Usage: python3 tools/peak_memory.py target/release/gridwit

It runs a cave, a slide, a count and a sample until each reaches the limit. It fails if one ends in any other way, or if
a peak is more than 10% above the limit plus the program's allowance. It takes a few minutes, and needs Linux or macOS.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

LIMITS_MIB = [32, 64, 256]
THREADS = [1, 2, 32]

# What docs/usage.md allows the program itself.
ALLOWANCE_MIB = 13
TOLERANCE = 1.1

# A run that stops below this share of its limit shows nothing. A table that is about to double can stop at half.
LEAST_SHARE_USED = 0.5


def crowded_cave() -> str:
    """So nearly blocked by rocks that no search decides it, and so large that the searches soon fill their memory."""
    side = 1200
    rock_share = 0.49
    clear_corner = 12
    rng = random.Random(1)
    # Bytes keep this script small. The system counts its size as the first peak of each process that it starts.
    rows = [bytearray(ord("4" if rng.random() < rock_share else "0") for _ in range(side)) for _ in range(side)]
    for down in range(clear_corner):
        for across in range(clear_corner - down):
            rows[down][-1 - across] = ord("0")
            rows[-1 - down][across] = ord("0")
    rows[0][-1] = ord("3")
    rows[-1][0] = ord("2")
    return "".join(row.decode() + "\n" for row in rows)


def roomy_slide() -> str:
    """Many kinds of piece and many gaps, which give far more positions than fit."""
    start = ["AABBCD", "AAEFCD", "GGEFHH", "IJJKKL", "I.MM.L", "N....O"]
    goal = ["......"] * 4 + ["....AA"] * 2
    return "\n".join([*start, "", *goal, ""])


def diagonal_band(reach: int) -> str:
    """The blocks of 2 x 2 cells that are at most `reach` blocks from the diagonal.

    The board is too wide for the dense sweep, and the tables of the sparse one grow as it goes down the band.
    """
    side = 60
    rows = ["".join("." if abs(row // 2 - col // 2) <= reach else "#" for col in range(side)) for row in range(side)]
    return "\n".join([*rows, ""])


@dataclass(frozen=True)
class Case:
    name: str
    limit_mib: int
    arguments: list[str]
    puzzle: str = ""


def cases() -> list[Case]:
    """A count that is far too large is refused before it takes any memory, so each limit has boards of its own."""
    band_reaches = {32: 4, 64: 4, 256: 5}
    strip_widths = {32: 16, 64: 17, 256: 18}
    cave = crowded_cave()
    return [
        *(Case("cave", limit, ["cave"], cave) for limit in LIMITS_MIB),
        *(Case("slide", limit, ["slide"], roomy_slide()) for limit in LIMITS_MIB),
        *(Case("count", limit, ["cycles"], diagonal_band(band_reaches[limit])) for limit in LIMITS_MIB),
        *(
            Case("sample", limit, ["cycles", "--size", f"{strip_widths[limit]}x200", "--sample", "1"])
            for limit in LIMITS_MIB
        ),
    ]


@dataclass(frozen=True)
class Run:
    peak_mib: float
    reached_limit: bool


def run(binary: Path, case: Case, threads: int) -> Run:
    options = ["--json", "--memory-limit", f"{case.limit_mib}MiB", "--threads", str(threads)]
    with tempfile.TemporaryFile("w+") as puzzle:
        puzzle.write(case.puzzle)
        puzzle.seek(0)
        command = [str(binary), *case.arguments, *options]
        with subprocess.Popen(command, stdin=puzzle, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout is not None
            answer = json.load(process.stdout)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Run(peak_mib=usage.ru_maxrss * bytes_per_unit / 2**20, reached_limit=answer.get("limit") == "memory")


def faults(result: Run, limit_mib: int) -> list[str]:
    found = []
    if result.peak_mib > TOLERANCE * (limit_mib + ALLOWANCE_MIB):
        found.append("too high")
    if not result.reached_limit:
        found.append("did not reach the limit")
    elif result.peak_mib < LEAST_SHARE_USED * limit_mib:
        found.append("gave up too early")
    return found


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="a release build of the command")
    binary = parser.parse_args().binary.resolve()
    header = ["Job", "Limit", *(f"`--threads {threads}`" for threads in THREADS)]
    print_row(header)
    print_row(["---"] * len(header))
    has_failed = False
    for case in cases():
        cells = [case.name, f"{case.limit_mib} MiB"]
        for threads in THREADS:
            result = run(binary, case, threads)
            found = faults(result, case.limit_mib)
            has_failed = has_failed or bool(found)
            cells.append(", ".join([f"{result.peak_mib:.0f} MiB", *found]))
        print_row(cells)
    sys.exit(1 if has_failed else 0)


if __name__ == "__main__":
    main()
