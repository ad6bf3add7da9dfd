"""Prints the command's peak resident memory against its limit, as a Markdown table.

Usage: python3 tools/peak_memory.py target/release/gridwit

It runs a cave, a slide, a count and a sample until each reaches the limit. It fails if
one ends in any other way, or if a peak is more than 10% above the limit plus the
program's allowance. It takes a few minutes, and needs Linux or macOS.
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

# The memory that the manual allows the program itself, on top of the limit.
ALLOWANCE_MIB = 13

# A peak may be this many times the limit plus the allowance.
TOLERANCE = 1.1

# A run that stops below this share of its limit tests nothing. A search may rightly
# stop at half, if its table is about to double.
LEAST_SHARE_USED = 0.5


def crowded_cave() -> str:
    """A cave on which the searches fill their memory before they find the answer.

    Its rocks come so near to blocking the way that no search decides it.
    """
    side = 1200
    rock_share = 0.49
    clear_corner = 12
    rng = random.Random(1)
    # The rows are bytes to keep this script's memory small. The system counts that
    # memory as the first peak of each process that the script starts.
    rows = []
    for _ in range(side):
        tiles = ("4" if rng.random() < rock_share else "0" for _ in range(side))
        rows.append(bytearray(map(ord, tiles)))
    # The corners of the explorer and the treasure have no rocks.
    for down in range(clear_corner):
        for across in range(clear_corner - down):
            rows[down][-1 - across] = ord("0")
            rows[-1 - down][across] = ord("0")
    rows[0][-1] = ord("3")
    rows[-1][0] = ord("2")
    return "".join(row.decode() + "\n" for row in rows)


def roomy_slide() -> str:
    """Sliding blocks with far more positions than fit, thanks to their many gaps."""
    start = ["AABBCD", "AAEFCD", "GGEFHH", "IJJKKL", "I.MM.L", "N....O"]
    goal = ["......"] * 4 + ["....AA"] * 2
    return "\n".join([*start, "", *goal, ""])


def diagonal_band(reach: int) -> str:
    """The blocks of 2 x 2 cells that are at most `reach` blocks from the diagonal.

    The board is too wide for the dense sweep, and the tables of the sparse one grow as
    it goes down the band.
    """
    side = 60
    text = ""
    for row in range(side):
        for col in range(side):
            is_in_band = abs(row // 2 - col // 2) <= reach
            text += "." if is_in_band else "#"
        text += "\n"
    return text


@dataclass(frozen=True)
class MemoryCase:
    name: str
    limit_mib: int
    arguments: list[str]
    puzzle: str = ""


def cases() -> list[MemoryCase]:
    # A count that is far too large is refused before it takes any memory. So each limit
    # has a board of its own, which is only somewhat too large for it.
    band_reaches = {32: 4, 64: 4, 256: 5}
    strip_widths = {32: 16, 64: 17, 256: 18}
    cave = crowded_cave()

    all_cases = []
    for limit in LIMITS_MIB:
        all_cases.append(MemoryCase("cave", limit, ["cave"], cave))
    for limit in LIMITS_MIB:
        all_cases.append(MemoryCase("slide", limit, ["slide"], roomy_slide()))
    for limit in LIMITS_MIB:
        band = diagonal_band(band_reaches[limit])
        all_cases.append(MemoryCase("count", limit, ["cycles"], band))
    for limit in LIMITS_MIB:
        arguments = ["cycles", "--size", f"{strip_widths[limit]}x200", "--sample", "1"]
        all_cases.append(MemoryCase("sample", limit, arguments))
    return all_cases


@dataclass(frozen=True)
class Measurement:
    peak_mib: float
    reached_limit: bool


def measure(binary: Path, case: MemoryCase, threads: int) -> Measurement:
    options = [
        "--json",
        "--memory-limit",
        f"{case.limit_mib}MiB",
        "--threads",
        str(threads),
    ]
    with tempfile.TemporaryFile("w+") as puzzle:
        puzzle.write(case.puzzle)
        puzzle.seek(0)
        command = [str(binary), *case.arguments, *options]
        with subprocess.Popen(
            command, stdin=puzzle, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            assert process.stdout is not None
            answer = json.load(process.stdout)
            # Unlike `process.wait`, this also gives the process's peak memory.
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
    # macOS reports the peak in bytes, and Linux in KiB.
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Measurement(
        peak_mib=usage.ru_maxrss * bytes_per_unit / 2**20,
        reached_limit=answer.get("limit") == "memory",
    )


def faults(result: Measurement, limit_mib: int) -> list[str]:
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
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", type=Path, help="a release build of the command")
    binary = parser.parse_args().binary.resolve()
    header = ["Job", "Limit", *(f"`--threads {threads}`" for threads in THREADS)]
    print_row(header)
    print_row(["---"] * len(header))
    has_failed = False
    for case in cases():
        cells = [case.name, f"{case.limit_mib} MiB"]
        for threads in THREADS:
            result = measure(binary, case, threads)
            found = faults(result, case.limit_mib)
            has_failed = has_failed or bool(found)
            cells.append(", ".join([f"{result.peak_mib:.0f} MiB", *found]))
        print_row(cells)
    sys.exit(1 if has_failed else 0)


if __name__ == "__main__":
    main()
